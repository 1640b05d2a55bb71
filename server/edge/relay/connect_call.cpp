#include "server/edge/relay/connect_call.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>
#include <google/protobuf/descriptor.h>

#include <array>
#include <charconv>
#include <stdexcept>
#include <utility>

#include "server/edge/relay/json.h"
#include "server/security/guard.h"

namespace yonder::relay {
namespace {

using grpc::StatusCode;

struct Code {
  const char* name;
  unsigned http_status;
};

// In the order of gRPC's numbers.
constexpr std::array<Code, 17> codes{{{"ok", 200},
                                      {"canceled", 499},
                                      {"unknown", 500},
                                      {"invalid_argument", 400},
                                      {"deadline_exceeded", 504},
                                      {"not_found", 404},
                                      {"already_exists", 409},
                                      {"permission_denied", 403},
                                      {"resource_exhausted", 429},
                                      {"failed_precondition", 400},
                                      {"aborted", 409},
                                      {"out_of_range", 400},
                                      {"unimplemented", 501},
                                      {"internal", 500},
                                      {"unavailable", 503},
                                      {"data_loss", 500},
                                      {"unauthenticated", 401}}};

constexpr char message_flags = 0;
constexpr char end_flags = 2;
constexpr std::size_t envelope_head_bytes = 5;
constexpr std::size_t max_timeout_digits = 10;
constexpr std::chrono::milliseconds longest_timeout = std::chrono::hours(24 * 365);

std::string json_of(const grpc::Status& failure) {
  return fmt::format(R"({{"code":"{}","message":{}}})", codes.at(failure.error_code()).name,
                     json_string(failure.error_message()));
}

std::string enveloped(char flags, std::string_view payload) {
  std::string bytes(1, flags);
  for (const unsigned shift : {24U, 16U, 8U, 0U})
    bytes += static_cast<char>(payload.size() >> shift);
  return bytes.append(payload);
}

// These two throw std::invalid_argument.
std::string only_message_in(const std::string& body) {
  std::string payload = body.substr(std::min(envelope_head_bytes, body.size()));
  if (enveloped(message_flags, payload) != body)
    throw std::invalid_argument("the body must be one message in an envelope, not compressed");
  return payload;
}

std::optional<std::chrono::milliseconds> timeout_of(const http::Request& request) {
  const std::string_view text = request.header("connect-timeout-ms");
  if (text.empty()) return std::nullopt;
  std::int64_t ms = 0;
  if (text.size() > max_timeout_digits ||
      std::from_chars(text.begin(), text.end(), ms).ptr != text.end() || ms <= 0)
    throw std::invalid_argument(
        "Connect-Timeout-Ms must be a number above 0, of at most 10 digits");
  return std::min(std::chrono::milliseconds(ms), longest_timeout);
}

std::string type_of(const http::Request& request) {
  const std::string_view header = request.header("content-type");
  return absl::AsciiStrToLower(std::string(header.substr(0, header.find_first_of("; "))));
}

class PostCall final : public Hearer, public std::enable_shared_from_this<PostCall> {
 public:
  PostCall(const Method& method, std::string type, std::shared_ptr<http::Exchange> exchange)
      : method_(method), type_(std::move(type)), exchange_(std::move(exchange)) {}

  void start(Relay& relay, const http::Request& request) {
    try {
      const std::string token = security::bearer_token(request.values_of("authorization"));
      Opened opened =
          relay.open({method_, token, timeout_of(request)}, exchange_->peer(), weak_from_this());
      call_ = std::move(opened.call);
      if (!call_) {
        ended(opened.refusal);
        return;
      }
      exchange_->peer().on_close([self = shared_from_this()] { self->call_.reset(); });
      call_->send(message_in(request.body));
    } catch (const security::BadToken& fault) {
      ended({StatusCode::UNAUTHENTICATED, fault.what()});
    } catch (const BadJson& fault) {
      ended({StatusCode::INVALID_ARGUMENT, fault.what()});
    } catch (const std::invalid_argument& fault) {
      ended({StatusCode::INVALID_ARGUMENT, fault.what()});
    }
  }

  void sent() override { call_->send_no_more(); }

  void received(std::string message) override {
    try {
      answer_ = in_json() ? json_of_bytes(*method_.output_type(), message) : std::move(message);
    } catch (const BadJson& fault) {
      ended({StatusCode::INTERNAL, fault.what()});
      return;
    }
    if (!method_.server_streaming()) {
      call_->read();
      return;
    }
    exchange_->stream(type_, enveloped(message_flags, answer_), [self = shared_from_this()] {
      if (self->call_) self->call_->read();
    });
  }

  void ended(const grpc::Status& status) override {
    call_.reset();
    if (method_.server_streaming()) {
      const std::string last =
          status.ok() ? "{}" : fmt::format(R"({{"error":{}}})", json_of(status));
      exchange_->stream(type_, enveloped(end_flags, last),
                        [exchange = exchange_] { exchange->end_stream(); });
    } else if (status.ok()) {
      exchange_->reply({.body = std::move(answer_), .type = type_, .keep_alive = true});
    } else {
      exchange_->reply(reply_of(status));
    }
  }

 private:
  bool in_json() const { return type_.ends_with("json"); }

  std::string message_in(const std::string& body) const {
    std::string payload = method_.server_streaming() ? only_message_in(body) : body;
    if (!in_json() || payload.empty()) return payload;
    return bytes_of_json(*method_.input_type(), payload);
  }

  const Method& method_;
  const std::string type_;
  std::shared_ptr<http::Exchange> exchange_;
  std::unique_ptr<Call> call_;
  std::string answer_;
};

}  // namespace

void call_over_post(Relay& relay, const Method& method, const http::Request& request,
                    const std::shared_ptr<http::Exchange>& exchange) {
  const std::string family = method.server_streaming() ? "application/connect+" : "application/";
  const std::string type = type_of(request);
  const std::string_view encoding = request.header("content-encoding");
  exchange->add_header("Cache-Control", "no-store");
  if (method.client_streaming()) {
    exchange->reply(reply_of({StatusCode::UNIMPLEMENTED, "this call needs a WebSocket"}));
  } else if (type != family + "json" && type != family + "proto") {
    exchange->reply({415, fmt::format("the Content-Type must be {0}json or {0}proto\n", family)});
  } else if (!encoding.empty() && encoding != "identity") {
    exchange->reply(reply_of({StatusCode::UNIMPLEMENTED, "a request cannot be compressed"}));
  } else {
    std::make_shared<PostCall>(method, type, exchange)->start(relay, request);
  }
}

http::Reply reply_of(const grpc::Status& failure) {
  return {.status = codes.at(failure.error_code()).http_status,
          .body = json_of(failure),
          .type = "application/json",
          .keep_alive = true};
}

}  // namespace yonder::relay
