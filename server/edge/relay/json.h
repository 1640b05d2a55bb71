// The JSON that browsers' calls carry: messages in protobuf's mapping, and a few words around them.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace google::protobuf {
class Descriptor;
}

namespace yonder::relay {

struct BadJson : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// These two throw BadJson. A field that the type lacks is a fault, so that no typo goes unnoticed.
std::string bytes_of_json(const google::protobuf::Descriptor& type, const std::string& json);
std::string json_of_bytes(const google::protobuf::Descriptor& type, const std::string& bytes);

// From {"token": "..."}, and empty from {}. Nothing from anything else.
std::optional<std::string> token_in(std::string_view greeting);

// With U+FFFD for whatever is not UTF-8.
std::string json_string(const std::string& text);
std::string as_utf8(const std::string& text);

}  // namespace yonder::relay
