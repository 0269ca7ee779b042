#include "service/api/methods.h"

#include "arbiter/v1/service.pb.h"
#include "gmock/gmock.h"
#include "service/api/enums.h"
#include "service/api/review_session.h"

namespace arbiter {
namespace {

using testing::HasSubstr;

const Limits kDefaultLimits;
const Keyring kNoKeys;

std::string Repeated(std::string_view bytes, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += bytes;
  return all;
}

absl::StatusOr<std::string> Ask(std::string_view method, std::string_view request,
                                const Limits& limits = kDefaultLimits) {
  Call call(limits, kNoKeys);
  std::string response;
  if (absl::Status status = AnswerCall(*FindMethod(method), request, call, response); !status.ok())
    return status;
  return response;
}

TEST(MethodsTest, TheTableIsTheService) {
  const google::protobuf::ServiceDescriptor& service = *v1::Error::descriptor()->file()->service(0);
  EXPECT_EQ(service.full_name(), kServiceName);
  ASSERT_EQ(service.method_count(), std::ssize(Methods()));
  for (const Method& method : Methods()) {
    const google::protobuf::MethodDescriptor* rpc = service.FindMethodByName(method.name);
    ASSERT_NE(rpc, nullptr) << method.name;
    if (!method.is_batch) continue;
    EXPECT_EQ(rpc->input_type()->FindFieldByNumber(1)->message_type(),
              method.request->GetDescriptor());
    const google::protobuf::Descriptor& item =
        *rpc->output_type()->FindFieldByNumber(1)->message_type();
    EXPECT_EQ(item.FindFieldByNumber(1)->message_type(), method.response->GetDescriptor());
    EXPECT_EQ(item.FindFieldByNumber(2)->message_type(), v1::Error::descriptor());
  }
}

TEST(MethodsTest, ABatchAnswersEachItemAsItWouldAlone) {
  v1::BatchValidateMoveRequest batch;
  for (const char* move : {"e4", "e9", "Ke2"}) batch.add_requests()->set_move(move);
  v1::BatchValidateMoveResponse answers;
  ASSERT_TRUE(
      answers.ParseFromString(*Ask("BatchValidateMove", batch.SerializeAsString() + "\x78\x01")));
  ASSERT_EQ(answers.results_size(), 3);
  EXPECT_EQ(answers.results(1).error().field(), "requests[1].move");
  EXPECT_THAT(*Ask("BatchValidateMove", batch.SerializeAsString()),
              testing::EndsWith(*Ask("ValidateMove", batch.requests(2).SerializeAsString())));
  EXPECT_THAT(Ask("BatchValidateMove", "\x0A\x05x").status().message(),
              HasSubstr("not a valid message"));
}

TEST(MethodsTest, WorkIsJudgedByItsPartsNotItsBytes) {
  const auto cost = [](std::string_view method, std::string_view request) {
    return *CostOf(*FindMethod(method), request, Format::kBinary, kDefaultLimits);
  };
  const std::string_view item("\x0A\0", 2);
  EXPECT_TRUE(cost("BatchValidateMove", Repeated(item, 3)).is_tiny);
  EXPECT_FALSE(cost("BatchValidateMove", Repeated(item, 3000)).is_small);
  EXPECT_FALSE(cost("ApplyEvents", Repeated({"\x12\x02\x52\0", 4}, 1000)).is_tiny);
  EXPECT_FALSE(CostOf(*FindMethod("BatchValidateMove"), Repeated(item, 10'001), Format::kBinary,
                      kDefaultLimits)
                   .ok());
}

TEST(MethodsTest, WhatWouldSwellInParsingIsRefusedFirst) {
  // Unknown fields, groups, a known field with the wrong wire type.
  for (const std::string_view field :
       {std::string_view("\x7A\0", 2), {"\x7B\x7C", 2}, {"\x08\0", 2}}) {
    for (const char* method : {"ValidateMove", "BatchValidateMove"})
      EXPECT_THAT(Ask(method, Repeated(field, 20'000)).status().message(),
                  HasSubstr("unknown fields"));
  }
  EXPECT_EQ(FactsOf(Ask("ApplyEvents", Repeated({"\x12\0", 2}, 300'000)).status()).field, "events");
}

TEST(MethodsTest, TheRulingsOfOneCallAreBounded) {
  v1::StartGameResponse game;
  ASSERT_TRUE(game.ParseFromString(*Ask("StartGame", "")));
  v1::ApplyEventsRequest request;
  request.set_state(game.state());
  for (int i = 0; i < 100; ++i) request.add_events()->mutable_tick();
  EXPECT_THAT(
      Ask("ApplyEvents", request.SerializeAsString(), {.response_bytes = 500}).status().message(),
      HasSubstr("max_response_bytes"));
}

TEST(MethodsTest, LongRunsOfQuietMovesCountAgainstTheBudget) {
  v1::AdjudicateGameRequest request;
  request.mutable_ruleset()->set_fivefold(false);
  request.mutable_ruleset()->set_seventy_five_moves(false);
  for (int i = 0; i < 4000; ++i)
    request.mutable_position()->add_moves(std::array{"Nf3", "Nf6", "Ng1", "Ng8"}[i % 4]);
  EXPECT_TRUE(Ask("AdjudicateGame", request.SerializeAsString()).ok());
  EXPECT_THAT(Ask("AdjudicateGame", request.SerializeAsString(), {.call_nodes = 100'000})
                  .status()
                  .message(),
              HasSubstr("max_call_nodes"));
}

template <typename Enum>
void ExpectEveryValue(const google::protobuf::EnumDescriptor& type) {
  for (int i = 1; i < type.value_count(); ++i)
    EXPECT_EQ(Encode(DecodeEnum<Enum>(type.value(i)->number(), "").value()),
              type.value(i)->number());
  EXPECT_FALSE(DecodeEnum<Enum>(type.value_count(), "").ok());
}

TEST(EnumsTest, EveryValueOfTheApiIsOneOfCores) {
  ExpectEveryValue<RulingCode>(*v1::RulingCode_descriptor());
  ExpectEveryValue<Termination>(*v1::Termination_descriptor());
  ExpectEveryValue<Result>(*v1::Result_descriptor());
  ExpectEveryValue<Answer>(*v1::Answer_descriptor());
  ExpectEveryValue<Reason>(*v1::Reason_descriptor());
}

TEST(ReviewSessionTest, AMessageThatDoesNotParseFailsTheStream) {
  ReviewSession session(kDefaultLimits, Format::kBinary, nullptr);
  Call call(kDefaultLimits, kNoKeys);
  ASSERT_TRUE(session
                  .Take("\x0A\x08"
                        "1. e4 *\n")
                  .ok());
  size_t reviews = 0;
  while (!session.needs_input()) reviews += session.Step(call)->size();
  EXPECT_EQ(reviews, 1);
  EXPECT_TRUE(absl::IsInvalidArgument(session.Take("\xFF\xFF")));
}

}  // namespace
}  // namespace arbiter
