#ifndef CORE_NOTATION_PGN_DECODER_H_
#define CORE_NOTATION_PGN_DECODER_H_

#include <cstdint>
#include <string>
#include <string_view>

namespace arbiter {

// Turns the bytes of a file, split anywhere, into text with "\n" line ends and no byte order mark.
// UTF-16 becomes UTF-8. Other bytes pass through, to be read by `ForEachCharacter`.
class PgnDecoder {
 public:
  void Append(std::string_view bytes, std::string& out);
  // Flushes a file too short to have shown its encoding.
  void Finish(std::string& out);

 private:
  enum class Encoding : uint8_t { kUnknown, kBytes, kUtf16Little, kUtf16Big };

  void Detect();
  void Convert(std::string_view bytes, std::string& out);
  void AppendText(std::string_view text, std::string& out);

  Encoding encoding_ = Encoding::kUnknown;
  std::string held_;  // The start of the file, or of a UTF-16 character.
  bool after_return_ = false;
};

}  // namespace arbiter

#endif  // CORE_NOTATION_PGN_DECODER_H_
