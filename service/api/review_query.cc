#include "service/api/review_query.h"

#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "core/base/text.h"
#include "service/api/errors.h"

namespace arbiter {

absl::StatusOr<v1::ReviewPgnRequest> ReadReviewQuery(std::string_view query) {
  using google::protobuf::FieldDescriptor;
  v1::ReviewPgnRequest request;
  v1::ReviewOptions* options = request.mutable_options();
  for (const std::string_view part : absl::StrSplit(query, '&', absl::SkipEmpty())) {
    const std::pair<std::string_view, std::string_view> pair =
        absl::StrSplit(part, absl::MaxSplits('=', 1));
    const std::string value = Printable(PercentDecoded(pair.second));
    const FieldDescriptor* field = v1::ReviewOptions::descriptor()->FindFieldByName(pair.first);
    if (field == nullptr)
      field = v1::ReviewOptions::descriptor()->FindFieldByCamelcaseName(pair.first);
    if (field == nullptr)
      return FieldError("options", reasons::kInvalidValue,
                        absl::StrCat("the query names ", Quoted(pair.first),
                                     ", which is not a field of ReviewOptions"));
    bool on = true;
    if (field->number() == v1::ReviewOptions::kRulesetFieldNumber) {
      options->mutable_ruleset()->set_name(value);
    } else if (field->type() == FieldDescriptor::TYPE_STRING) {
      v1::ReviewOptions::GetReflection()->SetString(options, field, value);
    } else if (field->type() == FieldDescriptor::TYPE_BOOL &&
               (value.empty() || absl::SimpleAtob(value, &on))) {
      v1::ReviewOptions::GetReflection()->SetBool(options, field, on);
    } else {
      return FieldError(absl::StrCat("options.", field->name()), reasons::kInvalidValue,
                        absl::StrCat("it must be true or false, not ", Quoted(value)));
    }
  }
  return request;
}

}  // namespace arbiter
