#ifndef SERVICE_HTTP_STREAM_H_
#define SERVICE_HTTP_STREAM_H_

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "service/net/tls_paths.h"

namespace arbiter {

using Socket =
    boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;
using TlsContext = std::shared_ptr<boost::asio::ssl::context>;

// Null if the files cannot be used.
TlsContext LoadTlsContext(const TlsPaths& paths);

// A connection's bytes, in plaintext or under TLS. One read and one write may be under way at a
// time. Use it only on its socket's thread.
class Stream {
 public:
  // `bytes` is 0 on failure, and at the end of the input.
  using Done = std::function<void(size_t bytes)>;

  // `tls` may be null.
  Stream(Socket socket, TlsContext tls);

  void Handshake(std::function<void(bool ok)> done);
  void Read(std::span<char> into, Done done);
  // Writes all of both, which must last until `done`.
  void Write(std::string_view head, std::string_view body, Done done);
  void EndOutput();
  void Close();

  std::string Peer() const;
  // Its digest, after the handshake; empty if there is none.
  std::string PeersCertificate() const;
  Socket::executor_type executor() { return socket_.get_executor(); }

 private:
  Socket socket_;
  const TlsContext context_;
  std::unique_ptr<boost::asio::ssl::stream<Socket&>> tls_;
};

}  // namespace arbiter

#endif  // SERVICE_HTTP_STREAM_H_
