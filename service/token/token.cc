#include "service/token/token.h"

#include <nmmintrin.h>

#include <cstdint>
#include <cstring>
#include <utility>

#include "core/base/status_macros.h"
#include "service/token/state_format.h"

namespace arbiter {
namespace {

constexpr size_t kWord = 4;
constexpr size_t kLengthAt = 2;
constexpr size_t kHeaderSize = kLengthAt + kWord;

uint32_t WordAt(std::string_view bytes, size_t at) {
  uint32_t word = 0;
  std::memcpy(&word, &bytes[at], kWord);
  return word;
}

// CRC-32C. The packaged Abseil is built without the processor's instruction for it.
uint32_t Checksum(std::string_view bytes) {
  uint64_t crc = ~uint32_t{0};
  for (uint64_t word = 0; bytes.size() >= sizeof(word); bytes.remove_prefix(sizeof(word))) {
    std::memcpy(&word, bytes.data(), sizeof(word));
    crc = _mm_crc32_u64(crc, word);
  }
  for (const char byte : bytes) crc = _mm_crc32_u8(static_cast<uint32_t>(crc), byte);
  return ~static_cast<uint32_t>(crc);
}

}  // namespace

std::string SealToken(const GameState& state, const Keyring& keys) {
  std::string token = {0, static_cast<char>(!keys.empty()), 0, 0, 0, 0};
  const int format = AppendState(state, token);
  token[0] = static_cast<char>(format);
  const auto length =
      static_cast<uint32_t>(token.size() + (keys.empty() ? 0 : Keyring::kSignatureSize) + kWord);
  std::memcpy(&token[kLengthAt], &length, kWord);
  if (!keys.empty()) token += keys.Sign(token);
  const uint32_t checksum = Checksum(token);
  token.append(reinterpret_cast<const char*>(&checksum), kWord);
  return token;
}

absl::StatusOr<GameState> OpenToken(std::string_view token, const Keyring& keys) {
  GameState state;
  ARBITER_RETURN_IF_ERROR(OpenToken(token, keys, state));
  return state;
}

absl::Status OpenToken(std::string_view token, const Keyring& keys, GameState& state) {
  if (token.size() < kHeaderSize + kWord || WordAt(token, kLengthAt) != token.size()) {
    return absl::InvalidArgumentError(
        "the token is damaged, or is not a token: its length is wrong");
  }
  const uint32_t checksum = WordAt(token, token.size() - kWord);
  token.remove_suffix(kWord);
  if (checksum != Checksum(token))
    return absl::InvalidArgumentError("the token is damaged: its checksum is wrong");
  if (token[1] != 0 && token[1] != 1)
    return absl::InvalidArgumentError("the token is damaged: its header is wrong");
  if (token[1] != 0) {
    if (token.size() < kHeaderSize + Keyring::kSignatureSize)
      return absl::InvalidArgumentError("the token is too short to be signed");
    const std::string_view signature = token.substr(token.size() - Keyring::kSignatureSize);
    token.remove_suffix(Keyring::kSignatureSize);
    ARBITER_RETURN_IF_ERROR(keys.Verify(token, signature));
  } else if (!keys.empty()) {
    return absl::InvalidArgumentError(
        "the token is not signed, and this server takes only signed ones");
  }
  return ReadState(static_cast<uint8_t>(token[0]), token.substr(kHeaderSize), state);
}

}  // namespace arbiter
