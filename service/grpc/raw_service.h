#ifndef SERVICE_GRPC_RAW_SERVICE_H_
#define SERVICE_GRPC_RAW_SERVICE_H_

#include <functional>
#include <list>
#include <optional>
#include <string>
#include <utility>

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

// A ByteBuffer is laid out as the pointer that it wraps, which gRPC itself relies on.
inline const grpc_byte_buffer& CoreBuffer(const grpc::ByteBuffer& buffer) {
  static_assert(sizeof(grpc::ByteBuffer) == sizeof(void*));
  return **reinterpret_cast<grpc_byte_buffer* const*>(&buffer);
}

inline bool IsCompressed(const grpc::ByteBuffer& buffer) {
  return CoreBuffer(buffer).data.raw.compression != GRPC_COMPRESS_NONE;
}

// Empties `buffer` into a string.
inline std::string TakeBytes(grpc::ByteBuffer& buffer) {
  const grpc_slice_buffer& slices = CoreBuffer(buffer).data.raw.slice_buffer;
  std::string bytes;
  bytes.reserve(slices.length);
  for (size_t i = 0; i < slices.count; ++i)
    bytes.append(reinterpret_cast<const char*>(GRPC_SLICE_START_PTR(slices.slices[i])),
                 GRPC_SLICE_LENGTH(slices.slices[i]));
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
