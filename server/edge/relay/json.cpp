#include "server/edge/relay/json.h"

#include <fmt/core.h>
#include <google/protobuf/descriptor.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver.h>
#include <google/protobuf/util/type_resolver_util.h>
#include <nlohmann/json.hpp>

#include <memory>

namespace yonder::relay {
namespace {

namespace util = google::protobuf::util;

constexpr const char* url_prefix = "type.googleapis.com";

util::TypeResolver* resolver() {
  static const std::unique_ptr<util::TypeResolver> shared(util::NewTypeResolverForDescriptorPool(
      url_prefix, google::protobuf::DescriptorPool::generated_pool()));
  return shared.get();
}

std::string url_of(const google::protobuf::Descriptor& type) {
  return fmt::format("{}/{}", url_prefix, type.full_name());
}

void require(const util::Status& status, const google::protobuf::Descriptor& type) {
  if (!status.ok())
    throw BadJson(fmt::format("no {} in JSON: {}", type.name(), status.message().ToString()));
}

}  // namespace

std::string bytes_of_json(const google::protobuf::Descriptor& type, const std::string& json) {
  std::string bytes;
  require(util::JsonToBinaryString(resolver(), url_of(type), json, &bytes), type);
  return bytes;
}

std::string json_of_bytes(const google::protobuf::Descriptor& type, const std::string& bytes) {
  std::string json;
  require(util::BinaryToJsonString(resolver(), url_of(type), bytes, &json), type);
  return json;
}

std::optional<std::string> token_in(std::string_view greeting) {
  const auto object = nlohmann::json::parse(greeting, nullptr, /*allow_exceptions=*/false);
  if (!object.is_object()) return std::nullopt;
  if (object.empty()) return std::string();
  const auto token = object.find("token");
  if (token == object.end() || !token->is_string()) return std::nullopt;
  return token->get<std::string>();
}

std::string json_string(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string as_utf8(const std::string& text) {
  return nlohmann::json::parse(json_string(text)).get<std::string>();
}

}  // namespace yonder::relay
