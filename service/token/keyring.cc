#include "service/token/keyring.h"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>

#include <algorithm>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace arbiter {
namespace {

constexpr size_t kIdSize = 4;
constexpr size_t kTagSize = Keyring::kSignatureSize - kIdSize;
constexpr size_t kShortestSecret = 16;

std::string Hmac(std::string_view secret, std::string_view message, size_t size) {
  unsigned char digest[EVP_MAX_MD_SIZE];
  if (HMAC(EVP_sha256(), secret.data(), static_cast<int>(secret.size()),
           reinterpret_cast<const unsigned char*>(message.data()), message.size(), digest,
           nullptr) == nullptr) {
    std::abort();  // Out of memory: going on would sign with garbage.
  }
  return {reinterpret_cast<const char*>(digest), size};
}

}  // namespace

absl::StatusOr<Keyring> Keyring::Parse(std::string_view text) {
  absl::ConsumePrefix(&text, "\xEF\xBB\xBF");
  Keyring keyring;
  int number = 0;
  for (const std::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    const std::string_view secret = absl::StripAsciiWhitespace(line);
    if (secret.empty() || secret[0] == '#') continue;
    if (secret.size() < kShortestSecret) {
      return absl::InvalidArgumentError(absl::StrCat(
          "the key on line ", number, " is shorter than ", kShortestSecret, " characters"));
    }
    keyring.keys_.push_back({Hmac(secret, "key id", kIdSize), std::string(secret)});
  }
  if (keyring.empty()) return absl::InvalidArgumentError("it holds no key");
  return keyring;
}

Keyring Keyring::With(const Keyring& more) const {
  Keyring both = *this;
  std::ranges::copy_if(more.keys_, std::back_inserter(both.keys_), [this](const Key& key) {
    return std::ranges::find(keys_, key) == keys_.end();
  });
  return both;
}

bool Keyring::HasKeyCutFrom(const Keyring& whole) const {
  return std::ranges::any_of(keys_, [&whole](const Key& key) {
    return std::ranges::find(whole.keys_, key) == whole.keys_.end() &&
           std::ranges::any_of(whole.keys_, [&key](const Key& other) {
             return other.secret.starts_with(key.secret);
           });
  });
}

std::string Keyring::Sign(std::string_view message) const {
  return keys_[0].id + Hmac(keys_[0].secret, message, kTagSize);
}

absl::Status Keyring::Verify(std::string_view message, std::string_view signature) const {
  bool known = false;
  for (const Key& key : keys_) {
    if (!signature.starts_with(key.id) || signature.size() != kSignatureSize) continue;
    known = true;
    if (CRYPTO_memcmp(Hmac(key.secret, message, kTagSize).data(), &signature[kIdSize], kTagSize) ==
        0)
      return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      known ? "the token's signature is wrong"
            : "the token is signed with a key that this server does not have");
}

}  // namespace arbiter
