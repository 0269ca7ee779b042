#include "service/api/wire_writer.h"

#include "arbiter/v1/game.pb.h"
#include "gtest/gtest.h"
#include "service/api/time_codec.h"

namespace arbiter {
namespace {

TEST(WireWriterTest, ItWritesWhatProtobufWouldAtEveryWidthOfALength) {
  for (const int size : {0, 1, 100, 120, 127, 128, 16'370, 16'384, 3'000'000}) {
    const std::string text(size, 'x');
    const absl::Duration time = absl::Nanoseconds(-1'500'000'001LL * size);
    v1::ApplyEventsResponse expected;
    v1::Facts& facts = *expected.add_rulings()->mutable_facts();
    Encode(time, facts.mutable_time());
    facts.set_count(-size);
    facts.set_text(text);
    *expected.add_rulings() = expected.rulings(0);
    Encode(absl::UnixEpoch() + time, expected.mutable_game()->mutable_time());
    const auto write_facts = [&](WireWriter& out) {
      out.Nest(v1::Ruling::kFactsFieldNumber, [&] {
        out.Set(v1::Facts::kPlayerFieldNumber, 0);
        out.Add(v1::Facts::kTimeFieldNumber, time);
        out.Add(v1::Facts::kCountFieldNumber, -size);
        out.Set(v1::Facts::kTextFieldNumber, text);
      });
    };
    const std::string written = Written([&](WireWriter& out) {
      out.Set(v1::ApplyEventsResponse::kStateFieldNumber, "");
      out.NestLong(v1::ApplyEventsResponse::kRulingsFieldNumber, [&] { write_facts(out); });
      out.Nest(v1::ApplyEventsResponse::kRulingsFieldNumber, [&] { write_facts(out); });
      out.Nest(v1::ApplyEventsResponse::kGameFieldNumber,
               [&] { out.Add(v1::Game::kTimeFieldNumber, absl::UnixEpoch() + time); });
    });
    EXPECT_TRUE(written == expected.SerializeAsString()) << size;
  }
}

}  // namespace
}  // namespace arbiter
