#include "service/server/page_server.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace arbiter {
namespace {

constexpr size_t kMostPageConnections = 64;
constexpr size_t kLongestHead = 16 << 10;
constexpr std::chrono::seconds kTimeForAPage(10);
constexpr int kPollMillis = 100;

}  // namespace

std::unique_ptr<PageServer> PageServer::Start(const std::string& address, Pages pages) {
  std::optional<Port> port = Port::Open(address);
  return port ? std::make_unique<PageServer>(*std::move(port), std::move(pages)) : nullptr;
}

PageServer::PageServer(Port port, Pages pages)
    : port_(std::move(port)), pages_(std::move(pages)), thread_([this] { Serve(); }) {}

PageServer::~PageServer() {
  closing_ = true;
  thread_.join();
  for (const Connection& connection : connections_) close(connection.socket);
}

void PageServer::Serve() {
  while (!closing_) {
    std::vector<pollfd> waits;
    for (const Connection& each : connections_)
      waits.push_back(
          {each.socket, static_cast<int16_t>(each.response.empty() ? POLLIN : POLLOUT)});
    const bool accepts = std::chrono::steady_clock::now() >= accept_from_;
    for (const int socket : port_.sockets()) waits.push_back({accepts ? socket : -1, POLLIN});
    poll(waits.data(), waits.size(), kPollMillis);
    const auto now = std::chrono::steady_clock::now();
    auto wait = waits.begin();
    for (auto each = connections_.begin(); each != connections_.end();) {
      const bool stays = ((wait++)->revents == 0 || Advance(*each)) && now < each->deadline;
      if (!stays) close(each->socket);
      each = stays ? std::next(each) : connections_.erase(each);
    }
    if (accepts) Accept();
  }
}

void PageServer::Accept() {
  const auto now = std::chrono::steady_clock::now();
  const Port::Arrival arrival = port_.Accept();
  if (arrival.socket >= 0) connections_.push_back({arrival.socket, now + kTimeForAPage});
  if (arrival.back_off) accept_from_ = now + std::chrono::milliseconds(kPollMillis);
  if (connections_.size() <= kMostPageConnections) return;
  close(connections_.front().socket);
  connections_.pop_front();
}

bool PageServer::Advance(Connection& connection) const {
  if (connection.response.empty()) {
    char bytes[4096];
    const ssize_t size = recv(connection.socket, bytes, sizeof(bytes), 0);
    if (size <= 0) return size < 0 && errno == EAGAIN;
    connection.request.append(bytes, size);
    if (connection.request.find("\n\r\n") == std::string::npos &&
        connection.request.find("\n\n") == std::string::npos)
      return connection.request.size() <= kLongestHead;
    connection.response = Respond(connection.request);
  }
  const ssize_t sent =
      send(connection.socket, connection.response.data(), connection.response.size(), MSG_NOSIGNAL);
  if (sent < 0) return errno == EAGAIN;
  return !connection.response.erase(0, sent).empty();
}

std::string PageServer::Respond(std::string_view request) const {
  const std::vector<std::string_view> words = absl::StrSplit(request, absl::MaxSplits(' ', 2));
  const bool is_read = words.size() == 3 && (words[0] == "GET" || words[0] == "HEAD");
  const Page page =
      is_read ? pages_(words[1].substr(0, words[1].find('?'))) : Page{405, "Only GET is served.\n"};
  return absl::StrCat("HTTP/1.1 ", page.status, page.status == 200 ? " OK" : " Error",
                      "\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\nConnection: "
                      "close\r\nContent-Length: ",
                      page.text.size(), "\r\n\r\n", words[0] == "HEAD" ? "" : page.text);
}

}  // namespace arbiter
