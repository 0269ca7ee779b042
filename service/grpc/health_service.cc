#include "service/grpc/health_service.h"

#include "grpc/health/v1/health.pb.h"
#include "service/api/methods.h"
#include "service/dispatch/inflate.h"

namespace arbiter {
namespace {

using Health = grpc::health::v1::HealthCheckResponse;

constexpr size_t kLongestHealthRequest = 1024;

}  // namespace

class HealthService::Query final : public Reactor {
 public:
  Query(HealthService& service, bool watches) : service_(service), watches_(watches) {
    StartRead(&buffer_);
  }

  // Sends the status if it has changed, and then waits or ends. Needs the lock.
  void Report() {
    const Health::ServingStatus status = Status();
    if (status != sent_) {
      Health response;
      response.set_status(sent_ = status);
      buffer_ = ToBuffer(response.SerializeAsString());
      StartWrite(&buffer_);
    } else if (!watches_) {
      Finish(grpc::Status::OK);
    } else if (!service_.ready_ || cancelled_) {
      Finish({grpc::StatusCode::UNAVAILABLE, "the server is shutting down"});
    } else {
      service_.watchers_.insert(this);
    }
  }

 private:
  Health::ServingStatus Status() const {
    if (name_ == "liveness") return Health::SERVING;
    if (!name_.empty() && name_ != "readiness" && name_ != kServiceName)
      return Health::SERVICE_UNKNOWN;
    return service_.ready_ ? Health::SERVING : Health::NOT_SERVING;
  }

  bool ReadName() {
    if (buffer_.Length() > kLongestHealthRequest) return false;
    const bool compressed = IsCompressed(buffer_);
    absl::StatusOr<std::string> bytes = TakeBytes(buffer_);
    if (compressed) bytes = Inflate(*bytes, kLongestHealthRequest);
    grpc::health::v1::HealthCheckRequest request;
    if (!bytes.ok() || !request.ParseFromString(*bytes)) return false;
    name_ = request.service();
    return true;
  }

  void OnReadDone(bool ok) override {
    const std::scoped_lock lock(service_.mutex_);
    if (!ok || !ReadName()) {
      Finish({grpc::StatusCode::INVALID_ARGUMENT, "request: it is not a health check"});
    } else if (!watches_ && Status() == Health::SERVICE_UNKNOWN) {
      Finish({grpc::StatusCode::NOT_FOUND, "service: the names are readiness and liveness"});
    } else {
      Report();
    }
  }
  void OnWriteDone(bool ok) override {
    const std::scoped_lock lock(service_.mutex_);
    if (ok) {
      Report();
    } else {
      Finish(grpc::Status::CANCELLED);
    }
  }
  void OnCancel() override {
    const std::scoped_lock lock(service_.mutex_);
    cancelled_ = true;
    if (service_.watchers_.erase(this) > 0) Finish(grpc::Status::CANCELLED);
  }
  void OnDone() override { delete this; }

  HealthService& service_;
  const bool watches_;
  grpc::ByteBuffer buffer_;
  std::string name_;
  Health::ServingStatus sent_ = Health::UNKNOWN;
  bool cancelled_ = false;
};

HealthService::HealthService() {
  Serve("/grpc.health.v1.Health/Check",
        [this](grpc::CallbackServerContext*) { return new Query(*this, /*watches=*/false); });
  Serve("/grpc.health.v1.Health/Watch",
        [this](grpc::CallbackServerContext*) { return new Query(*this, /*watches=*/true); });
}

void HealthService::Drain() {
  const std::scoped_lock lock(mutex_);
  ready_ = false;
  for (Query* watcher : std::exchange(watchers_, {})) watcher->Report();
}

}  // namespace arbiter
