#ifndef SERVICE_GRPC_RAW_SERVICE_H_
#define SERVICE_GRPC_RAW_SERVICE_H_

#include <functional>
#include <list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "grpcpp/impl/rpc_service_method.h"
#include "grpcpp/impl/server_callback_handlers.h"
#include "grpcpp/impl/service_type.h"
#include "grpcpp/server_context.h"
#include "grpcpp/support/byte_buffer.h"

namespace arbiter {

// A service whose methods are all streams of bytes, which on the wire a unary method is too. So a
// call reaches us before its request has arrived, and we choose where it is inflated and parsed.
class RawService : public grpc::Service {
 protected:
  using Reactor = grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>;

  // `path` is "/package.Service/Method". This does what gRPC's generated mix-ins do.
  void Serve(std::string path, std::function<Reactor*(grpc::CallbackServerContext*)> start) {
    AddMethod(new grpc::internal::RpcServiceMethod(paths_.emplace_back(std::move(path)).c_str(),
                                                   grpc::internal::RpcMethod::BIDI_STREAMING,
                                                   nullptr));
    MarkMethodRawCallback(
        static_cast<int>(paths_.size()) - 1,
        new grpc::internal::CallbackBidiHandler<grpc::ByteBuffer, grpc::ByteBuffer>(
            std::move(start)));
  }

 private:
  std::list<std::string> paths_;
};

// gRPC has no call that tells this. A ByteBuffer is laid out as the pointer that it wraps, which
// its own header asserts; tests/e2e/test_compression.py fails if that or the flag changes.
inline bool IsCompressed(const grpc::ByteBuffer& buffer) {
  static_assert(sizeof(grpc::ByteBuffer) == sizeof(void*));
  return (*reinterpret_cast<grpc_byte_buffer* const*>(&buffer))->data.raw.compression !=
         GRPC_COMPRESS_NONE;
}

// Empties `buffer` into a string, inflating nothing.
inline std::string TakeBytes(grpc::ByteBuffer& buffer) {
  std::vector<grpc::Slice> slices;
  (void)buffer.Dump(&slices);  // It fails only on a buffer that holds no message.
  std::string bytes;
  bytes.reserve(buffer.Length());
  for (const grpc::Slice& slice : slices)
    bytes.append(reinterpret_cast<const char*>(slice.begin()), slice.size());
  buffer.Clear();
  return bytes;
}

// Takes over a long string, rather than copying it.
inline grpc::ByteBuffer ToBuffer(std::string bytes) {
  constexpr size_t kLongestCopied = 16 << 10;
  if (bytes.size() <= kLongestCopied) {
    const grpc::Slice slice(bytes);
    return {&slice, 1};
  }
  auto* kept = new std::string(std::move(bytes));
  const grpc::Slice slice(
      kept->data(), kept->size(), [](void* owner) { delete static_cast<std::string*>(owner); },
      kept);
  return {&slice, 1};
}

}  // namespace arbiter

#endif  // SERVICE_GRPC_RAW_SERVICE_H_
