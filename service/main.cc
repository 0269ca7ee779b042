#include "service/dispatch/log.h"
#include "service/server/config.h"
#include "service/server/process_metrics.h"
#include "service/server/server.h"

int main(int argc, char** argv) {
  arbiter::TuneAllocator();
  const absl::StatusOr<arbiter::Config> config = arbiter::ParseConfig(argc, argv);
  const absl::Status status = config.ok() ? arbiter::RunServer(*config) : config.status();
  if (!status.ok()) arbiter::Log("error", status.message());
  arbiter::FlushLog();
  return status.ok() ? 0 : 1;
}
