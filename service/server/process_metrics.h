// The process's use of the machine: the usual `process_*` metrics, read at each scrape, and its
// heap.

#ifndef SERVICE_SERVER_PROCESS_METRICS_H_
#define SERVICE_SERVER_PROCESS_METRICS_H_

#include <vector>

#include "prometheus/metric_family.h"

namespace arbiter {

std::vector<prometheus::MetricFamily> CollectProcessMetrics();

// Has the allocator map large blocks apart and give them back when freed. Call it first of all.
void TuneAllocator();
// What is in use in the other, small blocks. If that has fallen far, the rest goes back to the
// system.
int64_t SmallHeapBytes();

}  // namespace arbiter

#endif  // SERVICE_SERVER_PROCESS_METRICS_H_
