// What the commands print.

#ifndef CLIENTS_CLI_OUTPUT_H_
#define CLIENTS_CLI_OUTPUT_H_

#include <string>
#include <string_view>

#include "arbiter/v1/review.pb.h"
#include "arbiter/v1/rules.pb.h"

namespace arbiter::cli {

// On one line, with its newline.
std::string ToJson(const google::protobuf::Message& message);

// The same JSON for a review, with the tags sorted, in a fraction of the time.
void AppendJson(v1::ReviewGamesResponse review, std::string& out);

// A diagram with the squares in `marked` in brackets.
std::string DrawBoard(std::string_view fen,
                      const google::protobuf::RepeatedPtrField<std::string>& marked = {});

// A line for the result, and one for any mating line.
std::string DescribeOutcome(const v1::Outcome& outcome);

std::string JoinSan(const google::protobuf::RepeatedPtrField<v1::Move>& moves);

// "TERMINATION_FIFTY_MOVES" becomes "fifty moves".
std::string InWords(std::string_view enum_name);

}  // namespace arbiter::cli

#endif  // CLIENTS_CLI_OUTPUT_H_
