#include "service/api/wording_codec.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "arbiter/v1/board.pb.h"
#include "core/base/text.h"

namespace arbiter {

void Write(Wording::View wording, WireWriter& out) {
  // An entry of a map is a message with these two fields.
  constexpr int kKey = 1;
  constexpr int kValue = 2;
  out.Add(v1::Wording::kIdFieldNumber, wording.id());
  wording.ForEachArgument(
      [&out](std::string_view name, std::string_view english, Wording::View nested) {
        out.Nest(v1::Wording::kArgumentsFieldNumber, [&] {
          out.Add(kKey, name);
          if (std::ranges::all_of(english, [](char byte) { return absl::ascii_isascii(byte); })) {
            out.Add(kValue, english);
          } else {
            out.Add(kValue, Printable(english));
          }
        });
        if (nested.empty()) return;
        out.Nest(v1::Wording::kPhrasesFieldNumber, [&] {
          out.Add(kKey, name);
          out.Nest(kValue, [&] { Write(nested, out); });
        });
      });
}

}  // namespace arbiter
