#include "formats/yaml.h"

#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>
#include <yaml-cpp/emitter.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "formats/sketch.h"
#include "formats/text_file.h"

namespace yonder::formats {
namespace {

// As `sight:8` does, which YAML takes for one word. A web address does not.
bool begins_with_cramped_entry(const Node& node) {
  const std::string& text = node.text;
  const std::size_t colon = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_");
  return node.shape == Shape::scalar && !node.quoted && colon > 0 && colon < text.size() &&
         text[colon] == ':' && text[colon + 1] != '/';
}

// yaml-cpp's own tree keeps duplicate keys quietly and lets aliases form cycles, so this one is
// built from the parser's events.
class TreeBuilder final : public YAML::EventHandler {
 public:
  TreeBuilder(std::string_view text, const std::string& file, Diagnostics& diagnostics)
      : text_(text), file_(file), diagnostics_(diagnostics), root_{.origin = {file}} {}

  Node take_root() { return std::move(root_); }
  [[noreturn]] void refuse_rest() const { give_up("there is stray text here"); }

  void OnDocumentStart(const YAML::Mark& mark) override { mark_ = mark; }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add(start(Shape::nothing, mark, "?"), anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    mark_ = mark;
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) give_up("an alias cannot be used inside its own anchor");
    charge(found->second, open_.size());
    add(found->second, YAML::NullAnchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    Node node = start(Shape::scalar, mark, tag);
    node.text = value;
    node.quoted = tag != "?";
    add(std::move(node), anchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override {
    open_.push_back({start(Shape::list, mark, tag), anchor});
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value) override {
    open_.push_back({start(Shape::mapping, mark, tag), anchor});
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    Node node;
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::optional<Node> key;  // that awaits its value
    std::map<std::string, int> key_lines;
    std::vector<Node> merged;
  };

  [[noreturn]] void give_up(const std::string& cause) const { throw YAML::Exception(mark_, cause); }

  void charge(const Node& node, std::size_t depth) {
    if (depth >= max_yaml_depth) give_up(fmt::format("it nests over {} deep", max_yaml_depth));
    copied_bytes_ += node.key.size() + node.text.size();
    if (++nodes_ > max_yaml_nodes || copied_bytes_ > 4 * max_yaml_bytes)
      give_up(fmt::format("it is too large, aliases included: {} values at most", max_yaml_nodes));
    for (const Node& child : node.children) charge(child, depth + 1);
  }

  Node start(Shape shape, const YAML::Mark& mark, const std::string& tag) {
    mark_ = mark;
    Node node{.shape = shape, .origin = {file_, mark.line + 1}};
    charge(node, open_.size());
    // A quoted scalar and a lone `!`, as in `! ready`, are given the same tag.
    const bool lone_mark =
        tag == "!" && text_.substr(std::min<std::size_t>(mark.pos, text_.size())).starts_with('!');
    if (lone_mark || (tag != "?" && tag != "!" && !tag.empty() && tag != "tag:yaml.org,2002:str"))
      diagnostics_.error(node.origin, fmt::format("YAML reads {} as a tag, which means nothing "
                                                  "here; put the text in quotes",
                                                  quote(tag)));
    return node;
  }

  void close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    for (Node& entry : done.merged)
      if (done.key_lines.emplace(entry.key, entry.origin.line).second)
        done.node.children.push_back(std::move(entry));
    add(std::move(done.node), done.anchor);
  }

  void add(Node node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      charge(node, 0);
      anchors_[anchor] = node;
    }
    if (open_.empty()) {
      if (node.shape == Shape::nothing) return;
      if (root_.shape != Shape::nothing) give_up("a second document ends here; a file holds one");
      root_ = std::move(node);
    } else if (Open& parent = open_.back(); parent.node.shape == Shape::list) {
      parent.node.children.push_back(std::move(node));
    } else if (!parent.key) {
      parent.key = std::move(node);
    } else {
      add_entry(parent, *parent.key, std::move(node));
      parent.key.reset();
    }
  }

  void refuse_if_cramped(const Node& node) {
    if (begins_with_cramped_entry(node))
      diagnostics_.error(
          node.origin,
          quote(node.text) + " needs a space after its colon, or quotes if it is one text");
  }

  void add_entry(Open& mapping, const Node& key, Node value) {
    if (value.shape == Shape::nothing)
      refuse_if_cramped(key);
    else if (value.origin.line > key.origin.line)
      refuse_if_cramped(value);
    value.key = key.text;
    value.origin = key.origin;
    if (key.shape != Shape::scalar) {
      diagnostics_.error(key.origin, "a key must be text; put it in quotes");
    } else if (key.text == "<<" && !key.quoted) {
      if (value.shape != Shape::list)
        merge(mapping, value);
      else
        for (const Node& source : value.children) merge(mapping, source);
    } else if (const auto [first, added] = mapping.key_lines.emplace(key.text, key.origin.line);
               added) {
      mapping.node.children.push_back(std::move(value));
    } else {
      diagnostics_.error(key.origin, fmt::format("duplicate key {}; it is also on line {}",
                                                 quote(key.text), first->second));
    }
  }

  void merge(Open& mapping, const Node& source) {
    if (source.shape == Shape::mapping)
      mapping.merged.insert(mapping.merged.end(), source.children.begin(), source.children.end());
    else
      diagnostics_.error(source.origin, "'<<' merges a mapping, or a list of mappings");
  }

  std::string_view text_;
  std::string file_;
  Diagnostics& diagnostics_;
  Node root_;
  YAML::Mark mark_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  std::size_t nodes_ = 0;
  std::size_t copied_bytes_ = 0;
};

// YAML takes such a line for a text that goes on into the next.
bool lacks_space_after_colon(std::string_view line) {
  const std::size_t colon = line.find(':');
  return colon != std::string_view::npos && !line.ends_with(':') &&
         line.find(": ") == std::string_view::npos && line.find('#') > colon;
}

// The parser's own words say nothing of these, which are hard to see in an editor.
std::string hint_for(const std::string& text, int line) {
  if (text.find("\n\t") != std::string::npos) return "; indent with spaces, not tabs";
  if (text.find("\xC2\xA0") != std::string::npos) return "; look for a no-break space";
  int number = 0;
  for (const absl::string_view written : absl::StrSplit(text, '\n')) {
    if (++number > line) break;
    if (number < line - 1) continue;
    if (absl::StrContains(written, "\uFF1A") && !absl::StrContains(written, ':'))
      return fmt::format("; line {} has a full-width colon", number);
    if (lacks_space_after_colon({written.data(), written.size()}))
      return fmt::format("; line {} may need a space after its colon", number);
  }
  return {};
}

std::optional<Node> parse_decoded(const std::string& text, const std::string& file,
                                  Diagnostics& diagnostics) {
  // yaml-cpp lets the file's end close a quote if a line break comes just before it.
  std::istringstream stream(text + "\n#");
  TreeBuilder builder(text, file, diagnostics);
  try {
    YAML::Parser parser(stream);
    // At a stray comma the parser yields empty documents for ever.
    for (int documents = 0; parser.HandleNextDocument(builder); ++documents)
      if (documents == 3) builder.refuse_rest();
  } catch (const YAML::Exception& error) {
    const auto last_line = static_cast<int>(std::ranges::count(text, '\n') + !text.ends_with('\n'));
    const int line = std::min(error.mark.line + 1, last_line);
    diagnostics.error({file, line}, fmt::format("cannot read this as YAML: {}{}", error.msg,
                                                hint_for(text, line)));
    return std::nullopt;
  }
  Node root = builder.take_root();
  root.sketch = Sketchbook::page_for(file);
  return root;
}

}  // namespace

std::optional<Node> load_yaml(const std::filesystem::path& folder, const std::string& file,
                              Diagnostics& diagnostics) {
  const std::optional<std::string> text = read_text_file(folder, file, max_yaml_bytes, diagnostics);
  return text ? parse_decoded(*text, file, diagnostics) : std::nullopt;
}

std::optional<Node> parse_yaml(const std::string& text, const std::string& file,
                               Diagnostics& diagnostics) {
  const std::optional<std::string> decoded = decode_text(text, file, diagnostics);
  return decoded ? parse_decoded(*decoded, file, diagnostics) : std::nullopt;
}

std::string to_yaml_scalar(const std::string& text) {
  YAML::Emitter emitter;
  emitter << YAML::DoubleQuoted << text;
  return emitter.c_str();
}

}  // namespace yonder::formats
