#include "formats/tiled/json_markup.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string_view>
#include <vector>

namespace yonder::formats {
namespace {

constexpr std::size_t max_json_depth = 256;

// By the key of the list that holds them, or by their own. Other objects are the client's.
std::string tag_for(std::string_view key) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 10> tags{
      {{"layers", "layer"},
       {"objects", "object"},
       {"object", "object"},
       {"tilesets", "tileset"},
       {"tileset", "tileset"},
       {"tiles", "tile"},
       {"text", "text"},
       {"tileoffset", "tileoffset"},
       {"chunks", "chunk"},
       {"properties", "property"}}};
  const auto* found = std::ranges::find(tags, key, [](const auto& it) { return it.first; });
  return std::string(found != tags.end() ? found->second : json_other);
}

// Only the last is looked at, since the items of one list come in a row.
pugi::xml_node child_named(pugi::xml_node parent, const char* name) {
  const pugi::xml_node last = parent.last_child();
  return last.name() == std::string_view(name) ? last : parent.append_child(name);
}

// It streams, since the library's own tree has no positions and takes 16 bytes for each tile.
class Restater final : public nlohmann::json_sax<nlohmann::json> {
 public:
  Restater(std::istream& source, pugi::xml_document& document)
      : source_(source), document_(document) {}

  std::optional<MarkupFault> fault;

  bool null() override { return true; }
  bool boolean(bool value) override {
    const bool is_shape = key_ == "ellipse" || key_ == "point" || key_ == "capsule";
    if (value && is_shape && !open_.empty()) open_.back().element.append_child(key_.c_str());
    return scalar(value ? "true" : "false");
  }
  bool number_integer(number_integer_t value) override { return scalar(std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return scalar(std::to_string(value)); }
  bool number_float(number_float_t /*value*/, const string_t& text) override {
    return scalar(text);
  }
  bool string(string_t& value) override { return scalar(value); }
  bool binary(binary_t& /*value*/) override { return true; }

  bool key(string_t& name) override {
    key_ = name;
    return name != "tileproperties" || refuse_old_format();
  }

  bool start_object(std::size_t /*size*/) override {
    if (open_.empty()) return open({document_.append_child(json_other)});
    const Open& parent = open_.back();
    if (parent.holds_points()) return open({.sort = Open::point});
    if (parent.sort != Open::list && key_ == "properties") return refuse_old_format();
    const std::string tag = tag_for(parent.sort == Open::list ? parent.key : key_);
    return open({holder_in(parent).append_child(tag.c_str())});
  }

  bool end_object() override {
    const Open done = close();
    if (done.sort == Open::point)
      open_.back().text += fmt::format("{},{} ", done.x, done.z);
    else
      retag(done.element);
    return true;
  }

  bool start_array(std::size_t /*size*/) override {
    if (open_.empty()) return refuse("it is a list, and no file of Tiled's");
    return open({open_.back().element, Open::list, key_});
  }

  bool end_array() override {
    Open done = close();
    if (done.holds_points()) {
      done.element.append_child(done.key.c_str()).append_attribute("points") = done.text.c_str();
    } else if (done.key == "data") {
      tiles_of(done.element).text() = done.text.c_str();
    }
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& token,
                   const nlohmann::json::exception& /*error*/) override {
    return refuse(token.empty() ? "it ends early" : "a comma, a quote or a bracket is amiss");
  }

 private:
  struct Open {
    enum Sort : std::uint8_t { object, list, point };

    pugi::xml_node element;  // of a list, its owner
    Sort sort = object;
    std::string key;   // of a list
    std::string text;  // its tiles or its points, so far
    std::string x;
    std::string z;

    bool holds_points() const { return sort == list && (key == "polygon" || key == "polyline"); }
  };

  static pugi::xml_node holder_in(const Open& parent) {
    if (parent.key == "properties") return child_named(parent.element, "properties");
    return parent.key == "chunks" ? child_named(parent.element, "data") : parent.element;
  }

  static pugi::xml_node tiles_of(pugi::xml_node owner) {
    return owner.name() == std::string_view("chunk") ? owner : child_named(owner, "data");
  }

  // Keys come in any order, so only now is it known what the object is.
  void retag(pugi::xml_node element) const {
    const std::string type = element.attribute("type").value();
    if (open_.empty()) {
      element.set_name(element.attribute("orientation") ? "map" : type.c_str());
    } else if (element.name() == std::string_view("layer") && type != "tilelayer") {
      element.set_name(type.c_str());
    } else if (pugi::xml_node data = element.child("data")) {
      data.append_attribute("encoding") = element.attribute("encoding").as_string("csv");
      data.append_attribute("compression") = element.attribute("compression").value();
    }
  }

  bool scalar(const std::string& value) {
    if (open_.empty()) return refuse("it is a lone value, and no file of Tiled's");
    Open& parent = open_.back();
    if (parent.sort == Open::list) {
      if (parent.key == "data") parent.text.append(parent.text.empty() ? "" : ",").append(value);
    } else if (parent.sort == Open::point) {
      (key_ == "x" ? parent.x : parent.z) = value;
    } else if (key_ == "data") {
      tiles_of(parent.element).text() = value.c_str();
    } else {
      parent.element.append_attribute(key_.c_str()) = value.c_str();
    }
    return true;
  }

  bool open(Open opened) {
    if (open_.size() == max_json_depth)
      return refuse(fmt::format("it nests over {} deep", max_json_depth));
    if (opened.sort == Open::object) opened.element.append_attribute(json_offset) = offset();
    open_.push_back(std::move(opened));
    return true;
  }

  Open close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    return done;
  }

  std::ptrdiff_t offset() const {
    return source_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
  }
  bool refuse(std::string cause) {
    fault = {offset(), std::move(cause)};
    return false;
  }
  bool refuse_old_format() {
    return refuse("its properties are in an old form; save it with Tiled 1.2 or newer");
  }

  std::istream& source_;
  pugi::xml_document& document_;
  std::vector<Open> open_;
  std::string key_;
};

}  // namespace

std::optional<MarkupFault> restate_as_xml(const std::string& json, pugi::xml_document& document) {
  std::istringstream source(json);
  Restater restater(source, document);
  nlohmann::json::sax_parse(source, &restater);
  return restater.fault;
}

}  // namespace yonder::formats
