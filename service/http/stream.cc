#include "service/http/stream.h"

#include <array>
#include <boost/asio/write.hpp>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"

namespace arbiter {
namespace {

namespace asio = boost::asio;

auto ReportingTo(Stream::Done done) {
  return [done = std::move(done)](const boost::system::error_code& error, size_t bytes) {
    done(error ? 0 : bytes);
  };
}

}  // namespace

TlsContext LoadTlsContext(const TlsPaths& paths) {
  auto context = std::make_shared<asio::ssl::context>(asio::ssl::context::tls_server);
  SSL_CTX* native = context->native_handle();
  SSL_CTX_set_min_proto_version(native, TLS1_2_VERSION);
  // A resumed session would outlast the roots that admitted it.
  SSL_CTX_set_options(native, SSL_OP_NO_TICKET | SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_session_cache_mode(native, SSL_SESS_CACHE_OFF);
  SSL_CTX_set_num_tickets(native, 0);
  if (SSL_CTX_set_cipher_list(native, "ECDHE+AESGCM:ECDHE+CHACHA20") != 1 ||
      SSL_CTX_use_certificate_chain_file(native, paths.identity.c_str()) != 1 ||
      SSL_CTX_use_PrivateKey_file(native, paths.identity.c_str(), SSL_FILETYPE_PEM) != 1)
    return nullptr;
  if (paths.client_roots.empty()) return context;
  SSL_CTX_set_verify(native, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, nullptr);
  // As gRPC does, so that an intermediate can stand as a root.
  X509_STORE_set_flags(SSL_CTX_get_cert_store(native), X509_V_FLAG_PARTIAL_CHAIN);
  SSL_CTX_set_client_CA_list(native, SSL_load_client_CA_file(paths.client_roots.c_str()));
  return SSL_CTX_load_verify_file(native, paths.client_roots.c_str()) == 1 ? context : nullptr;
}

Stream::Stream(Socket socket, TlsContext tls)
    : socket_(std::move(socket)), context_(std::move(tls)) {
  if (context_) tls_ = std::make_unique<asio::ssl::stream<Socket&>>(socket_, *context_);
}

void Stream::Handshake(std::function<void(bool)> done) {
  if (!tls_) {
    done(true);
    return;
  }
  tls_->async_handshake(
      asio::ssl::stream_base::server,
      [done = std::move(done)](const boost::system::error_code& error) { done(!error); });
}

void Stream::Read(std::span<char> into, Done done) {
  const asio::mutable_buffer buffer(into.data(), into.size());
  if (tls_) {
    tls_->async_read_some(buffer, ReportingTo(std::move(done)));
  } else {
    socket_.async_read_some(buffer, ReportingTo(std::move(done)));
  }
}

void Stream::Write(std::string_view head, std::string_view body, Done done) {
  const std::array buffers = {asio::const_buffer(head.data(), head.size()),
                              asio::const_buffer(body.data(), body.size())};
  if (tls_) {
    asio::async_write(*tls_, buffers, ReportingTo(std::move(done)));
  } else {
    asio::async_write(socket_, buffers, ReportingTo(std::move(done)));
  }
}

void Stream::EndOutput() { shutdown(socket_.native_handle(), SHUT_WR); }

void Stream::Close() {
  boost::system::error_code error;
  std::ignore = socket_.close(error);
}

std::string Stream::PeersCertificate() const {
  const X509* certificate = tls_ ? SSL_get0_peer_certificate(tls_->native_handle()) : nullptr;
  unsigned char digest[EVP_MAX_MD_SIZE];
  unsigned int size = 0;
  if (certificate == nullptr || X509_digest(certificate, EVP_sha256(), digest, &size) != 1)
    return "";
  return {digest, digest + size};
}

std::string Stream::Peer() const {
  boost::system::error_code error;
  const asio::ip::tcp::endpoint peer = socket_.remote_endpoint(error);
  if (error) return "";
  const std::string host = peer.address().to_string();
  return peer.address().is_v4() ? absl::StrCat("ipv4:", host, ":", peer.port())
                                : absl::StrCat("ipv6:[", host, "]:", peer.port());
}

}  // namespace arbiter
