#include "service/grpc/arbiter_service.h"

#include "absl/strings/str_cat.h"
#include "arbiter/v1/service.pb.h"
#include "grpc/grpc_security_constants.h"
#include "service/api/errors.h"
#include "service/dispatch/error_details.h"

// Null, except under TSan.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] void __tsan_acquire(void* address);
extern "C" [[gnu::weak]] void __tsan_release(void* address);
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace arbiter {
namespace {

grpc::Status WithDetails(const absl::Status& status, grpc::CallbackServerContext& context) {
  const ErrorFacts facts = FactsOf(status);
  context.AddTrailingMetadata("arbiter-reason", facts.reason);
  if (!facts.field.empty()) context.AddTrailingMetadata("arbiter-field", facts.field);
  const google::rpc::Status details = DetailsOf(status);
  return {static_cast<grpc::StatusCode>(status.code()), details.message(),
          details.SerializeAsString()};
}

class GrpcCaller final : public grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>,
                         public Caller {
 public:
  GrpcCaller(Dispatcher& dispatcher, const Method& method, grpc::CallbackServerContext& context)
      : context_(context), exchange_(dispatcher.Open(method, *this)) {
    exchange_.Start();
  }

 private:
  // gRPC orders each callback after the request for it, inside a library that TSan cannot see.
  void HandOver() {
    if (__tsan_release != nullptr) __tsan_release(this);
  }
  void TakeOver() {
    if (__tsan_acquire != nullptr) __tsan_acquire(this);
  }

  void Read() override {
    HandOver();
    StartRead(&in_);
  }
  void Write(std::string message) override {
    out_ = ToBuffer(std::move(message));
    HandOver();
    StartWrite(&out_);
  }
  void Finish(const absl::Status& status, std::optional<std::string> message) override {
    HandOver();
    if (message) {
      out_ = ToBuffer(*std::move(message));
      StartWriteAndFinish(&out_, {}, grpc::Status::OK);
    } else {
      // Trying again would get the same.
      if (absl::IsResourceExhausted(status))
        context_.AddTrailingMetadata("grpc-retry-pushback-ms", "-1");
      ServerBidiReactor::Finish(status.ok() ? grpc::Status::OK : WithDetails(status, context_));
    }
  }
  void Abort() override { context_.TryCancel(); }

  bool Cancelled() const override { return context_.IsCancelled(); }
  // The caller's own timer usually fires a moment before ours.
  bool PastDeadline() const override {
    return context_.deadline() <= std::chrono::system_clock::now() + std::chrono::milliseconds(5);
  }
  std::string Peer() const override { return context_.peer(); }
  std::string Certificate() const override {
    const std::shared_ptr<const grpc::AuthContext> auth = context_.auth_context();
    if (auth == nullptr) return "";
    const std::vector<grpc::string_ref> found =
        auth->FindPropertyValues(GRPC_X509_PEM_CERT_PROPERTY_NAME);
    return found.empty() ? "" : std::string(found[0].data(), found[0].size());
  }
  // The last, if there are several.
  std::string_view Header(std::string_view name) const override {
    auto [first, end] = context_.client_metadata().equal_range({name.data(), name.size()});
    if (first == end) return "";
    const grpc::string_ref value = (--end)->second;
    return {value.data(), value.size()};
  }

  void OnReadDone(bool ok) override {
    TakeOver();
    if (!ok) {
      exchange_.OnInputEnded();
      return;
    }
    grpc::ByteBuffer message;  // One that is refused goes at once, too.
    message.Swap(&in_);
    exchange_.OnMessage(message.Length(), IsCompressed(message),
                        [&message] { return TakeBytes(message); });
  }
  void OnWriteDone(bool ok) override {
    TakeOver();
    exchange_.OnWritten(ok);
  }
  void OnDone() override {
    TakeOver();
    exchange_.OnClosed();
    delete this;
  }

  grpc::CallbackServerContext& context_;
  grpc::ByteBuffer in_, out_;
  Exchange& exchange_;
};

}  // namespace

ArbiterService::ArbiterService(Dispatcher& dispatcher) {
  google::protobuf::LinkMessageReflection<v1::Error>();  // Its file describes the service.
  for (const Method& method : Methods()) {
    Serve(absl::StrCat("/", kServiceName, "/", method.name),
          [&dispatcher, &method](grpc::CallbackServerContext* context) {
            return new GrpcCaller(dispatcher, method, *context);
          });
  }
}

}  // namespace arbiter
