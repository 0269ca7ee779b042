// Hunts, across all methods, for the request that holds a transport's thread longest. The
// allowance there is fixed, so that is the one with the most work for its charge. It breeds from
// the slowest request of each kind, and times the server's own optimised code.
//
// Usage: work SECONDS [SEED]. It fails if a request takes more than 2 ms.

#include <zlib.h>

#include <algorithm>
#include <future>
#include <map>
#include <memory>
#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "arbiter/v1/game.pb.h"
#include "google/protobuf/json/json.h"
#include "service/dispatch/dispatcher.h"
#include "service/token/token.h"
#include "tests/fuzz/work/mutator.h"

namespace arbiter {
namespace {

namespace pb = google::protobuf;

constexpr absl::Duration kLongestHold = absl::Milliseconds(2);
constexpr size_t kLongestRequest = 32 << 10;

// A caller who leaves as soon as its call reaches a pool.
class Impatient final : public Caller {
 public:
  void Wait() { finished_.wait(); }

 private:
  void Read() override {}
  void Write(std::string /*message*/) override {}
  void Finish(const absl::Status& /*status*/, std::optional<std::string> /*message*/) override {
    std::promise(std::move(finish_)).set_value();
  }
  void Abort() override {}
  bool Cancelled() const override { return std::this_thread::get_id() != transport_; }
  bool PastDeadline() const override { return false; }
  std::string Peer() const override { return ""; }
  std::string Certificate() const override { return ""; }
  std::string_view Header(std::string_view /*name*/) const override { return ""; }

  const std::thread::id transport_ = std::this_thread::get_id();
  std::promise<void> finish_;
  std::future<void> finished_ = finish_.get_future();
};

struct Specimen {
  const Method* method = nullptr;
  std::shared_ptr<pb::Message> request;
  Format format = Format::kBinary;
  bool compressed = false;
  absl::Duration hold;
};

absl::Duration ThreadTime() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return absl::DurationFromTimespec(time);
}

std::string BytesOf(const Specimen& specimen) {
  std::string bytes;
  if (specimen.format == Format::kBinary) {
    bytes = specimen.request->SerializeAsString();
  } else {
    pb::json::MessageToJsonString(*specimen.request, &bytes).IgnoreError();
  }
  if (!specimen.compressed) return bytes;
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &size,
           reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  return packed.substr(0, size);
}

absl::Duration HoldOf(const Specimen& specimen, const std::string& bytes, Dispatcher& dispatcher) {
  Impatient caller;
  Exchange& exchange = dispatcher.Open(*specimen.method, caller, {.format = specimen.format});
  exchange.Start();
  const absl::Duration start = ThreadTime();
  exchange.OnMessage(bytes.size(), specimen.compressed, [&bytes] { return bytes; });
  const absl::Duration hold = ThreadTime() - start;
  caller.Wait();
  exchange.OnClosed();
  return hold;
}

// Keeping the slowest of each kind stops one slow family from crowding out the rest.
std::string KindOf(const Specimen& specimen) {
  std::string kind =
      absl::StrCat(specimen.method->name, specimen.format == Format::kBinary ? "" : " in JSON");
  const auto* request = pb::DynamicCastMessage<v1::ApplyEventsRequest>(specimen.request.get());
  if (request == nullptr) {
    std::vector<const pb::FieldDescriptor*> fields;
    specimen.request->GetReflection()->ListFields(*specimen.request, &fields);
    return absl::StrCat(kind, ", ", fields.size(), " fields");
  }
  const absl::StatusOr<GameState> state = OpenToken(request->state(), {});
  return absl::StrCat(kind, state.ok() && state->position().is_variant() ? ", variant" : "",
                      ", action ",
                      request->events().empty() ? 0 : request->events().rbegin()->action_case());
}

class Hunt {
 public:
  explicit Hunt(uint32_t seed) : random_(seed) {
    for (const Method& method : Methods()) {
      const pb::Message& empty =
          *pb::MessageFactory::generated_factory()->GetPrototype(method.input);
      Try({&method, std::shared_ptr<pb::Message>(empty.New())});
    }
  }

  void Step() {
    const auto any = [this] { return std::next(slowest_.begin(), Below(slowest_.size()))->second; };
    Specimen child = any();
    if (const Specimen other = any(); other.hold > child.hold && Below(2) == 0) child = other;
    const std::shared_ptr<pb::Message> parent = child.request;
    child.request.reset(parent->New());
    child.request->CopyFrom(*parent);
    if (Below(10) == 0) child.format = Below(2) == 0 ? Format::kBinary : Format::kJson;
    if (Below(10) == 0) child.compressed = !child.compressed;
    if (const Method* batch = FindMethod("Batch" + child.method->name); batch && Below(10) == 0) {
      child.method = batch;
      child.request.reset(
          pb::MessageFactory::generated_factory()->GetPrototype(batch->input)->New());
      for (int64_t items = 1 + Below(32); items > 0; --items)
        child.request->GetReflection()
            ->AddMessage(child.request.get(), batch->input->FindFieldByName("requests"))
            ->CopyFrom(*parent);
    } else {
      Mutator(random_).Mutate(*child.request);
    }
    if (child.request->ByteSizeLong() <= kLongestRequest) Try(std::move(child));
  }

  // Prints the worst, and says whether all were within the limit.
  bool Report() const {
    std::vector<std::pair<std::string, Specimen>> all(slowest_.begin(), slowest_.end());
    std::ranges::sort(all, std::greater(), [](const auto& each) { return each.second.hold; });
    absl::PrintF("work: %d requests of %d kinds. The longest holds:\n", tries_, all.size());
    for (const auto& [kind, specimen] : std::span(all).first(8)) {
      absl::PrintF("%6d us  %s\n", absl::ToInt64Microseconds(specimen.hold), kind);
      if (specimen.hold > kLongestHold) absl::PrintF("%s\n", specimen.request->ShortDebugString());
    }
    return all[0].second.hold <= kLongestHold;
  }

 private:
  int64_t Below(size_t bound) { return static_cast<int64_t>(random_() % bound); }

  // A record counts as the least of several runs, as the machine adds time at random.
  void Try(Specimen specimen) {
    ++tries_;
    const std::string bytes = BytesOf(specimen);
    Specimen& record = slowest_[KindOf(specimen)];
    specimen.hold = absl::InfiniteDuration();
    for (int run = 0; run < 5 && specimen.hold > record.hold * 0.95; ++run)
      specimen.hold = std::min(specimen.hold, HoldOf(specimen, bytes, dispatcher_));
    // One that is nearly as slow may lead somewhere new.
    const bool drifts = specimen.hold > record.hold * 0.95 && record.hold < kLongestHold / 10;
    if (specimen.hold > record.hold || drifts) record = std::move(specimen);
  }

  std::mt19937 random_;
  const Keyring keys_;
  Dispatcher dispatcher_{
      {.access_log_every = 0}, [this]() -> const Keyring& { return keys_; }, [] { return 0; }};
  std::map<std::string, Specimen> slowest_;
  int64_t tries_ = 0;
};

}  // namespace
}  // namespace arbiter

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  arbiter::Hunt hunt(argc > 2 ? std::stoul(argv[2]) : 1);
  const absl::Time end = absl::Now() + absl::Seconds(std::stoi(argv[1]));
  while (absl::Now() < end) hunt.Step();
  return hunt.Report() ? 0 : 1;
}
