#ifndef SERVICE_NET_TLS_PATHS_H_
#define SERVICE_NET_TLS_PATHS_H_

#include <string>

namespace arbiter {

// Files that are replaced when the certificates are. One holds both the key and the chain.
struct TlsPaths {
  std::string identity;
  std::string client_roots;  // Empty unless TLS is mutual.
};

}  // namespace arbiter

#endif  // SERVICE_NET_TLS_PATHS_H_
