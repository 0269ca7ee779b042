#include <sched.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "clients/cli/backend.h"
#include "clients/cli/commands.h"
#include "clients/cli/input_file.h"
#include "clients/cli/output.h"
#include "clients/cli/output_file.h"
#include "clients/cli/parallel_review.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/base/transcoder.h"
#include "service/api/errors.h"
#include "service/api/review_codec.h"

namespace arbiter::cli {
namespace {

int UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

// Whether the output, which is standard output if `output` is empty, is one of the input files.
bool WouldOverwrite(const std::string& output, const std::vector<std::string>& inputs) {
  struct stat written{};
  if ((output.empty() ? fstat(STDOUT_FILENO, &written) : stat(output.c_str(), &written)) != 0 ||
      !S_ISREG(written.st_mode))
    return false;
  return std::ranges::any_of(inputs, [&written](const std::string& input) {
    struct stat file{};
    return (input == "-" ? fstat(STDIN_FILENO, &file) : stat(input.c_str(), &file)) == 0 &&
           file.st_dev == written.st_dev && file.st_ino == written.st_ino;
  });
}

// Prints the reviews of one file after another, and keeps the totals.
class ReviewRun {
 public:
  explicit ReviewRun(const Arguments& arguments)
      : arguments_(arguments), json_(arguments.Has("json")) {
    options_.mutable_ruleset()->set_name(Printable(arguments.Get("ruleset")));
    options_.set_language(Printable(arguments.Get("language")));
    options_.set_full_search(arguments.Has("full-search"));
    options_.set_check_clocks(arguments.Has("check-clocks"));
    options_.set_check_variations(arguments.Has("check-variations"));
    options_.set_repair(arguments.Has("repair"));
    options_.set_include_other_text(options_.repair());
    options_.set_encoding(Printable(arguments.Get("encoding")));
    options_.set_time_control(Printable(arguments.Get("time-control")));
  }

  absl::StatusOr<ExitCode> Run() {
    ARBITER_ASSIGN_OR_RETURN(const int64_t threads, arguments_.GetCount("threads", UsableCores()));
    ARBITER_ASSIGN_OR_RETURN(const ReviewOptions options, DecodeReviewOptions(options_, Limits()));
    ARBITER_RETURN_IF_ERROR(In("options.encoding", Transcoder::For(options_.encoding()).status()));
    const std::vector<std::string> paths =
        arguments_.operands().empty() ? std::vector<std::string>{"-"} : arguments_.operands();
    ARBITER_RETURN_IF_ERROR(OpenOutput(paths));
    bool failed = false;
    for (const std::string& path : paths) {
      name_ = path == "-" ? "stdin" : Printable(path);
      const absl::Status status =
          ReviewFile(path, options, static_cast<int>(std::min<int64_t>(threads, 256)));
      ClearProgress();
      if (!status.ok())
        absl::FPrintF(stderr, "arbiter: %s: %s\n", name_, Printable(status.message()));
      failed |= !status.ok();
    }
    if (total_.games > 0) std::fputs(total_.Summary().c_str(), json_ ? stderr : findings_);
    if (games_left_out_ > 0)
      absl::FPrintF(stderr, "arbiter: games left out of the output as too large: %d\n",
                    games_left_out_);
    if (failed || games_left_out_ > 0) {
      if (output_ != nullptr) std::fputs("arbiter: the output file was left as it was\n", stderr);
      return 2;
    }
    if (output_ != nullptr) ARBITER_RETURN_IF_ERROR(output_->Commit());
    return total_.Findings(v1::SEVERITY_ERROR) > 0 ? 1 : 0;
  }

 private:
  // The PGN goes to standard output unless a file is named, or JSON holds it.
  absl::Status OpenOutput(const std::vector<std::string>& inputs) {
    const std::string path = arguments_.Get("output") == "-" ? "" : arguments_.Get("output");
    if (!options_.repair())
      return arguments_.Has("output") ? absl::InvalidArgumentError("--output goes with --repair")
                                      : absl::OkStatus();
    if (WouldOverwrite(path, inputs))
      return absl::InvalidArgumentError("the output would overwrite an input; name another file");
    if (path.empty()) {
      if (!json_) std::tie(pgn_, findings_) = std::pair(stdout, stderr);
      return absl::OkStatus();
    }
    ARBITER_ASSIGN_OR_RETURN(output_, OutputFile::Create(path));
    pgn_ = output_->stream();
    return absl::OkStatus();
  }

  absl::Status ReviewFile(const std::string& path, const ReviewOptions& options, int threads) {
    ARBITER_ASSIGN_OR_RETURN(const std::unique_ptr<InputFile> input, InputFile::Open(path));
    const auto read = [&] {
      progress_ = input->progress();
      return input->Read();
    };
    if (arguments_.Has("server")) {
      return ReviewRemotely(arguments_, options_, read,
                            [this](const v1::ReviewGamesResponse& review) {
                              Report report;
                              Describe(review, report);
                              Print(report);
                            });
    }
    ARBITER_ASSIGN_OR_RETURN(Transcoder transcoder, Transcoder::For(options_.encoding()));
    const auto read_text = [&]() -> absl::StatusOr<std::string_view> {
      while (true) {
        ARBITER_ASSIGN_OR_RETURN(const std::string_view bytes, read());
        const std::string_view text = transcoder.Convert(bytes);
        if (options_.repair()) ARBITER_RETURN_IF_ERROR(CheckRepairable(transcoder));
        if (bytes.empty() || !text.empty()) return text;
      }
    };
    const int64_t games_before = total_.games;
    ARBITER_RETURN_IF_ERROR(ReviewInParallel(
        options, threads, read_text,
        [this](const Review& review, Report& report) { Describe(review, report); },
        [this](const Report& report) { Print(report); }));
    return total_.games > games_before ? absl::OkStatus() : NoGamesError();
  }

  void Describe(const Review& review, Report& report) const {
    if (!json_ && review.findings.empty() && review.notes.empty()) {
      ++report.totals.games;
      report.totals.plies += review.plies;
      report.pgn += review.pgn;
      return;
    }
    alignas(8) char block[8 << 10];
    google::protobuf::Arena arena(block, sizeof(block));
    auto* message = google::protobuf::Arena::Create<v1::ReviewGamesResponse>(&arena);
    Encode(review, message);
    Describe(*message, report);
  }

  void Describe(const v1::ReviewGamesResponse& review, Report& report) const {
    report.pgn += review.other_text() + review.pgn();
    if (!review.other_text().empty()) return;
    report.totals.Count(review);
    if (options_.repair() && review.pgn().empty()) ++report.games_left_out;
    if (json_) {
      AppendJson(review, report.text);
      return;
    }
    const auto tag = [&review](const char* name) {
      return review.tags().contains(name) ? Printable(review.tags().at(name)) : "?";
    };
    for (const v1::Finding& finding : review.findings()) {
      absl::StrAppend(&report.text, name_, ":", finding.line(), ": ", tag("White"), " - ",
                      tag("Black"),
                      finding.severity() == v1::SEVERITY_WARNING ? ": warning: " : ": ",
                      Printable(finding.message()), "\n");
    }
  }

  void Print(const Report& report) {
    if (!report.text.empty()) ClearProgress();
    std::fwrite(report.text.data(), 1, report.text.size(), findings_);
    if (pgn_ != nullptr) {
      // A file keeps its control characters, but a terminal would obey them.
      const std::string pgn = isatty(fileno(pgn_)) != 0 ? PrintableLines(report.pgn) : report.pgn;
      std::fwrite(pgn.data(), 1, pgn.size(), pgn_);
    }
    total_.Add(report.totals);
    games_left_out_ += report.games_left_out;
    if (!on_terminal_ || absl::Now() < next_progress_) return;
    next_progress_ = absl::Now() + absl::Milliseconds(100);
    absl::FPrintF(stderr, "\r%s: %d games%s\x1B[K", name_, total_.games,
                  progress_ < 0 ? "" : absl::StrFormat(", %.0f%%", 100 * progress_));
    showing_progress_ = true;
  }

  void ClearProgress() {
    if (std::exchange(showing_progress_, false)) std::fputs("\r\x1B[K", stderr);
  }

  const Arguments& arguments_;
  const bool json_;
  const bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  v1::ReviewOptions options_;
  std::string name_;
  std::FILE* findings_ = stdout;
  std::FILE* pgn_ = nullptr;
  std::unique_ptr<OutputFile> output_;
  Totals total_;
  int64_t games_left_out_ = 0;
  std::atomic<double> progress_ = -1;
  absl::Time next_progress_ = absl::Now() + absl::Milliseconds(100);
  bool showing_progress_ = false;
};

}  // namespace

Command ReviewCommand() {
  return {
      "review",
      "[FILE...]",
      "Audit the games in PGN files",
      "Reads standard input if no file is named. Files may be compressed with gzip or Zstandard.\n"
      "Exits with 0 if there are at most warnings, 1 if there are errors, and 2 if it could not "
      "run.\n\n  arbiter review games.pgn.zst --ruleset fide",
      {kRulesetOption,
       kLanguageOption,
       {"full-search", "", "use the full \"cannot mate\" search, not the quick test"},
       {"check-clocks", "", "check the clock times in comments against the time control"},
       {"time-control", "TEXT", "check them against this one, whatever the tags say"},
       {"check-variations", "", "check the moves in variations too"},
       {"encoding", "NAME", "the files' encoding, such as windows-1251"},
       {"repair", "", "mend what has only one reading, and write the games as PGN"},
       {"output", "FILE", "where to write them, instead of standard output"},
       {"threads", "N", "by default, one for each core"}},
      [](const Arguments& arguments) { return ReviewRun(arguments).Run(); }};
}

}  // namespace arbiter::cli
