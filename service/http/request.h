#ifndef SERVICE_HTTP_REQUEST_H_
#define SERVICE_HTTP_REQUEST_H_

#include <boost/beast/http/basic_parser.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace arbiter {

// The parts of a request that matter here.
struct HttpRequest {
  std::string method, path, query;
  std::string content_type, content_encoding, transfer_encoding, expect, origin;
  std::string protocol_version, timeout_ms, traceparent, tracestate;
  std::string caller;  // From the header that the parser is told of.
  std::string body;    // As far as it has come.
};

// Parses one request. `put` stops after the head, so that the body can be refused.
class RequestParser final : public boost::beast::http::basic_parser<true> {
 public:
  static constexpr size_t kLongestHead = 16 << 10;

  // `caller_header` must outlive it.
  explicit RequestParser(std::string_view caller_header = "");

  HttpRequest request;

 private:
  using Error = boost::beast::error_code;
  using Field = boost::beast::http::field;
  using Text = boost::beast::string_view;

  void on_request_impl(boost::beast::http::verb verb, Text method, Text target, int version,
                       Error& error) override;
  void on_field_impl(Field field, Text name, Text value, Error& error) override;
  size_t on_body_impl(Text part, Error& error) override;
  size_t on_chunk_body_impl(uint64_t /*left*/, Text part, Error& error) override {
    return on_body_impl(part, error);
  }

  void on_response_impl(int, Text, int, Error&) override {}
  void on_trailer_field_impl(Field, Text, Text, Error&) override {}
  void on_header_impl(Error&) override {}
  void on_body_init_impl(const boost::optional<uint64_t>&, Error&) override {}
  void on_chunk_header_impl(uint64_t, Text, Error&) override {}
  void on_finish_impl(Error&) override {}

  const std::string_view caller_header_;
};

}  // namespace arbiter

#endif  // SERVICE_HTTP_REQUEST_H_
