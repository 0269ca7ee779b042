#ifndef CORE_WINNABILITY_TABLE_MEMORY_H_
#define CORE_WINNABILITY_TABLE_MEMORY_H_

#include <memory_resource>

namespace arbiter {

// Memory for a table of many small entries, in blocks large enough that the system takes them back
// afterwards. Left on the heap they would stay with the process, and a server would take them for
// requests that are arriving.
class TableMemory : public std::pmr::monotonic_buffer_resource {
 public:
  TableMemory() : monotonic_buffer_resource(256 << 10) {}
};

}  // namespace arbiter

#endif  // CORE_WINNABILITY_TABLE_MEMORY_H_
