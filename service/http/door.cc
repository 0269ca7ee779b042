#include "service/http/door.h"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <future>
#include <list>
#include <mutex>
#include <thread>
#include <utility>

#include "absl/time/clock.h"
#include "service/http/connection.h"
#include "service/net/port.h"

namespace arbiter {
namespace {

// The heap that an open connection keeps.
constexpr int64_t kIdleHttpBytes = 20 << 10;
constexpr int64_t kIdleHttpsBytes = 112 << 10;
constexpr std::chrono::milliseconds kBackOff(50);

// A thread, and the connections that it serves.
struct Lane {
  ~Lane() {
    work.reset();
    thread.join();
  }

  boost::asio::io_context io{1};
  boost::asio::executor_work_guard<Socket::executor_type> work{io.get_executor()};
  std::thread thread{[this] { io.run(); }};
};

class AsioDoor final : public HttpDoor {
 public:
  AsioDoor(Port port, const HttpOptions& options, std::optional<TlsPaths> paths, TlsContext tls,
           Dispatcher& dispatcher)
      : shared_{dispatcher, options},
        number_(port.number()),
        paths_(std::move(paths)),
        idle_bytes_(tls ? kIdleHttpsBytes : kIdleHttpBytes),
        tls_(std::move(tls)),
        lanes_(options.threads),
        back_off_(lanes_[0].io) {
    OnFirstLane([&] {
      // The family given to Asio only sizes addresses, and that of version 6 has room for either.
      for (const int socket : port_.emplace(std::move(port)).sockets())
        Listen(listeners_.emplace_back(lanes_[0].io.get_executor(), boost::asio::ip::tcp::v6(),
                                       dup(socket)));
    });
  }

  ~AsioDoor() override {
    Close();
    Tell(&HttpConnection::Close);
    Await(absl::InfiniteFuture());
    OnFirstLane([this] { listeners_.clear(); });
  }

  int port() const override { return number_; }

  void ReloadTls() override {
    if (TlsContext fresh = paths_ ? LoadTlsContext(*paths_) : nullptr)
      OnFirstLane([&] { tls_ = fresh; });
  }

  void ReportDraining() override { shared_.draining = true; }

  void Close() override {
    ReportDraining();
    OnFirstLane([this] {
      if (!port_) return;
      while (AcceptOne()) {
      }
      port_.reset();
      for (Socket& listener : listeners_) listener.close();
      back_off_.cancel();
    });
    Tell(&HttpConnection::Hurry);
  }

  void Await(absl::Time deadline) override {
    while (count() > 0 && absl::Now() < deadline) absl::SleepFor(absl::Milliseconds(2));
  }

 private:
  struct Entry {
    Lane& lane;
    std::weak_ptr<HttpConnection> connection;
  };

  void OnFirstLane(std::function<void()> work) {
    std::packaged_task<void()> task(std::move(work));
    const std::future<void> done = task.get_future();
    boost::asio::post(lanes_[0].io, std::move(task));
    done.wait();
  }

  // One connection in a turn, so that a flood of them cannot keep this thread from its others.
  void Listen(Socket& listener) {
    if (!port_) return;
    if (AcceptOne()) {
      boost::asio::post(lanes_[0].io, [this, &listener] { Listen(listener); });
      return;
    }
    const auto again = [this, &listener](const boost::system::error_code& /*error*/) {
      Listen(listener);
    };
    if (must_back_off_) {
      if (back_off_.expiry() < std::chrono::steady_clock::now()) back_off_.expires_after(kBackOff);
      back_off_.async_wait(again);
    } else {
      listener.async_wait(Socket::wait_read, again);
    }
  }

  bool AcceptOne() {
    const Port::Arrival arrival = port_->Accept();
    must_back_off_ = arrival.error != 0;
    if (must_back_off_) shared_.dispatcher.connections().NoteFailure(arrival.error);
    if (arrival.socket < 0) return false;
    if (count() < shared_.options.max_connections) {
      Adopt(arrival.socket);
    } else if (shared_.options.pages) {
      CloseOldest();
      Adopt(arrival.socket);
    } else {
      ++shared_.dispatcher.connections().refused;
      close(arrival.socket);
    }
    return true;
  }

  void Adopt(int descriptor) {
    Lane& lane = lanes_[next_lane_++ % lanes_.size()];
    Socket socket(lane.io.get_executor());
    if (boost::system::error_code error;
        socket.assign(boost::asio::ip::tcp::v6(), descriptor, error)) {
      close(descriptor);
      return;
    }
    const std::scoped_lock lock(mutex_);
    const auto entry = open_.insert(open_.end(), Entry{lane});
    Count(1);
    std::shared_ptr<HttpConnection> connection(new HttpConnection(shared_, std::move(socket), tls_),
                                               [this, entry](HttpConnection* closed) {
                                                 delete closed;
                                                 Count(-1);
                                                 const std::scoped_lock forgetting(mutex_);
                                                 open_.erase(entry);
                                               });
    entry->connection = connection;
    boost::asio::post(lane.io, [connection = std::move(connection)] { connection->Start(); });
  }

  void Count(int more) {
    if (!shared_.options.pages) shared_.dispatcher.connections().Change(more, idle_bytes_);
  }

  static void Tell(const Entry& entry, void (HttpConnection::*action)()) {
    boost::asio::post(entry.lane.io, [weak = entry.connection, action] {
      if (const std::shared_ptr<HttpConnection> connection = weak.lock()) (*connection.*action)();
    });
  }

  void Tell(void (HttpConnection::*action)()) {
    const std::scoped_lock lock(mutex_);
    for (const Entry& entry : open_) Tell(entry, action);
  }

  void CloseOldest() {
    const std::scoped_lock lock(mutex_);
    if (open_.empty()) return;
    Tell(open_.front(), &HttpConnection::Close);
    open_.splice(open_.end(), open_, open_.begin());  // It stays listed until it is gone.
  }

  int count() {
    const std::scoped_lock lock(mutex_);
    return static_cast<int>(open_.size());
  }

  HttpShared shared_;
  const int number_;
  const std::optional<TlsPaths> paths_;
  const int64_t idle_bytes_;
  std::mutex mutex_;
  std::list<Entry> open_;

  // These belong to the first lane.
  TlsContext tls_;
  std::optional<Port> port_;
  size_t next_lane_ = 0;
  bool must_back_off_ = false;
  std::vector<Lane> lanes_;
  std::list<Socket> listeners_;
  boost::asio::steady_timer back_off_;
};

}  // namespace

std::unique_ptr<HttpDoor> HttpDoor::Start(const std::string& address, const HttpOptions& options,
                                          const std::optional<TlsPaths>& tls,
                                          Dispatcher& dispatcher) {
  std::optional<Port> port = Port::Open(address);
  TlsContext context = tls ? LoadTlsContext(*tls) : nullptr;
  if (!port || (tls && context == nullptr)) return nullptr;
  return std::make_unique<AsioDoor>(*std::move(port), options, tls, std::move(context), dispatcher);
}

}  // namespace arbiter
