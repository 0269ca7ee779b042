#include "clients/cli/parallel_review.h"

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "service/api/review_codec.h"

namespace arbiter::cli {
namespace {

// The sections that one chunk completed, copied out of the splitter.
struct Block {
  int64_t number = 0;
  std::string text;
  std::vector<PgnSection> sections;
};

// Hands out blocks in order. Splitting is serial, but far cheaper than reviewing.
class Source {
 public:
  Source(absl::FunctionRef<absl::StatusOr<std::string_view>()> read, bool repairs)
      : read_(read), repairs_(repairs) {}

  bool Next(Block& block) {
    const std::scoped_lock lock(mutex_);
    if (ended_) return false;
    const absl::StatusOr<std::string_view> chunk = read_();
    status_ = chunk.status();
    ended_ = !chunk.ok() || chunk->empty();
    if (ended_) {
      splitter_.Finish();
    } else {
      splitter_.Feed(*chunk);
    }
    block.number = next_number_++;
    block.sections.clear();
    while (const std::optional<PgnSection> section = splitter_.Next()) {
      if (absl::Status status = repairs_ ? CheckRepairable(*section) : absl::OkStatus();
          !status.ok()) {
        status_.Update(std::move(status));
        ended_ = true;
        break;
      }
      block.sections.push_back(*section);
    }
    if (block.sections.empty()) return true;
    const char* first = block.sections.front().text.data();
    block.text.assign(first, block.sections.back().text.data() + block.sections.back().text.size());
    for (PgnSection& section : block.sections)
      section.text = {block.text.data() + (section.text.data() - first), section.text.size()};
    return true;
  }

  const absl::Status& status() const { return status_; }

 private:
  absl::FunctionRef<absl::StatusOr<std::string_view>()> read_;
  bool repairs_;
  std::mutex mutex_;
  PgnSplitter splitter_;
  int64_t next_number_ = 0;
  bool ended_ = false;
  absl::Status status_;
};

// Prints reports in order. A thread that gets too far ahead waits, which bounds the memory.
class Sink {
 public:
  Sink(absl::FunctionRef<void(const Report&)> print, int window) : print_(print), window_(window) {}

  void Put(int64_t number, Report report) {
    std::unique_lock lock(mutex_);
    advanced_.wait(lock, [&] { return number < next_number_ + window_; });
    waiting_.emplace(number, std::move(report));
    for (; waiting_.contains(next_number_); ++next_number_)
      print_(waiting_.extract(next_number_).mapped());
    advanced_.notify_all();
  }

 private:
  absl::FunctionRef<void(const Report&)> print_;
  int window_;
  std::mutex mutex_;
  std::condition_variable advanced_;
  std::map<int64_t, Report> waiting_;
  int64_t next_number_ = 0;
};

}  // namespace

absl::Status ReviewInParallel(const ReviewOptions& options, int threads,
                              absl::FunctionRef<absl::StatusOr<std::string_view>()> read,
                              absl::FunctionRef<void(const Review&, Report&)> describe,
                              absl::FunctionRef<void(const Report&)> print) {
  Source source(read, options.repair);
  Sink sink(print, 4 * threads);
  const auto work = [&] {
    Reviewer reviewer(options);
    for (Block block; source.Next(block);) {
      Report report;
      const int64_t skipped = reviewer.skipped_lines();
      for (const PgnSection& section : block.sections) {
        reviewer.Open(section);
        while (true) {
          const std::optional<Review> review = reviewer.Next();
          report.pgn += reviewer.OtherText();
          if (!review) break;
          describe(*review, report);
        }
      }
      report.totals.skipped_lines = reviewer.skipped_lines() - skipped;
      sink.Put(block.number, std::move(report));
    }
  };
  {
    std::vector<std::jthread> helpers;
    for (int i = 1; i < threads; ++i) helpers.emplace_back(work);
    work();
  }
  return source.status();
}

}  // namespace arbiter::cli
