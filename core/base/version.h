#ifndef CORE_BASE_VERSION_H_
#define CORE_BASE_VERSION_H_

#include <string_view>

namespace arbiter {

// `./dev release` sets this, and copies it into the chart and the client packages.
inline constexpr std::string_view kVersion = "1.2.0";

}  // namespace arbiter

#endif  // CORE_BASE_VERSION_H_
