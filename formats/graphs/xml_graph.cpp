#include "formats/graphs/xml_graph.h"

#include <fmt/core.h>

#include <algorithm>

#include "formats/graphs/xml_nodes.h"
#include "formats/text_file.h"
#include "formats/value.h"

namespace yonder::formats {
namespace {

using graph::GraphSource;

bool uses(const graph::NodeSource& node, const std::string& tree) {
  return node.kind == tree ||
         std::ranges::any_of(node.children,
                             [&](const graph::NodeSource& child) { return uses(child, tree); });
}

class Reader {
 public:
  Reader(const std::filesystem::path& folder, Diagnostics& diagnostics)
      : folder_(folder), diagnostics_(diagnostics) {}

  GraphSource read_graph(const std::string& file) {
    read_file(file);
    const auto main = incomplete_ ? trees_.end() : find_main(file);
    if (main == trees_.end()) return {.unreadable = true};
    GraphSource graph{.declares_by_use = true, .root = main->root};
    // One that is used goes in a cycle, which the compiler reports.
    if (std::ranges::none_of(trees_,
                             [&](const GraphSource& tree) { return uses(*tree.root, main->name); }))
      trees_.erase(main);
    graph.subgraphs = std::move(trees_);
    return graph;
  }

 private:
  void refuse(const Origin& origin, std::string message) {
    diagnostics_.error(origin, std::move(message));
    incomplete_ = true;
  }
  void refuse(const XmlFile& file, pugi::xml_node element, std::string message) {
    refuse({file.name, file.where(element).line}, std::move(message));
  }

  void read_file(const std::string& name) {
    seen_.push_back(name);
    const std::optional<std::string> text =
        read_text_file(folder_, name, max_tree_file_bytes, diagnostics_);
    incomplete_ |= !text;
    if (!text) return;
    XmlFile file{name, {0}, diagnostics_};
    for (std::size_t at = 0; at < text->size(); ++at)
      if ((*text)[at] == '\n') file.line_starts.push_back(static_cast<std::ptrdiff_t>(at) + 1);
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text->data(), text->size(), pugi::parse_default, pugi::encoding_utf8);
    if (parsed)
      read_root(document.document_element(), file);
    else
      refuse({name, file.line_at(parsed.offset)},
             fmt::format("this is not well-formed XML: {}", parsed.description()));
  }

  void read_root(pugi::xml_node root, const XmlFile& file) {
    const std::string_view format = root.attribute("BTCPP_format").as_string("4");
    if (root.name() != std::string_view("root") || format != "4") {
      refuse(file, root, "a file of trees must begin with <root BTCPP_format=\"4\">");
      return;
    }
    if (open_.empty()) {
      main_name_ = root.attribute("main_tree_to_execute").value();
      root_line_ = file.where(root).line;
    }
    open_.push_back(file.name);
    for (const pugi::xml_node element : elements_in(root)) {
      const std::string_view tag = element.name();
      if (tag == "BehaviorTree")
        read_tree(element, file);
      else if (tag == "include")
        include(element, file);
      else if (tag != "TreeNodesModel")
        file.error(element, fmt::format("{} is not supported in <root>, which holds BehaviorTree, "
                                        "include and TreeNodesModel",
                                        quote(tag)));
    }
    open_.pop_back();
  }

  void read_tree(pugi::xml_node element, const XmlFile& file) {
    const std::string id = element.attribute("ID").as_string("MainTree");
    const std::vector<pugi::xml_node> nodes = elements_in(element);
    const auto same = std::ranges::find(trees_, id, &GraphSource::name);
    if (trees_.size() == max_trees)
      refuse({file.name}, fmt::format("a graph has {} trees at most", max_trees));
    else if (same != trees_.end())
      refuse(file, element,
             fmt::format("a tree called {} is at {}:{} already", quote(id), same->where.file,
                         same->where.line));
    else if (nodes.size() != 1)
      refuse(file, element,
             fmt::format("the tree {} must hold one node, not {}", quote(id), nodes.size()));
    else
      trees_.push_back({.name = id,
                        .where = file.where(element),
                        .declares_by_use = true,
                        .root = read_xml_node(nodes.front(), file)});
  }

  void include(pugi::xml_node element, const XmlFile& file) {
    const std::filesystem::path written = element.attribute("path").value();
    const std::filesystem::path path =
        (std::filesystem::path(file.name).parent_path() / written).lexically_normal();
    const std::string name = path.generic_string();
    std::error_code unreadable;
    if (element.attribute("ros_pkg"))
      refuse(file, element, "'ros_pkg' is not supported; give a 'path' from this file");
    else if (written.empty() || path.is_absolute() || *path.begin() == "..")
      refuse(file, element, "an include needs a 'path' from this file to another in the world");
    else if (!std::filesystem::is_regular_file(folder_ / path, unreadable))
      refuse(file, element, fmt::format("there is no file {} to include", quote(name)));
    else if (std::ranges::count(open_, name) > 0)
      refuse(file, element, fmt::format("includes go in a cycle, back to {}", quote(name)));
    else if (std::ranges::count(seen_, name) > 0)
      return;
    else if (seen_.size() > max_included_files)
      refuse(file, element, fmt::format("a graph includes at most {} files", max_included_files));
    else
      read_file(name);
  }

  // When the file does not say, it is the first of its own trees that no other uses.
  std::vector<GraphSource>::iterator find_main(const std::string& file) {
    const auto main = std::ranges::find_if(trees_, [&](const GraphSource& tree) {
      if (!main_name_.empty()) return tree.name == main_name_;
      return tree.where.file == file && std::ranges::none_of(trees_, [&](const GraphSource& other) {
               return &other != &tree && uses(*other.root, tree.name);
             });
    });
    if (main != trees_.end()) return main;
    std::vector<std::string> names;
    names.reserve(trees_.size());
    for (const GraphSource& tree : trees_) names.push_back(tree.name);
    refuse({file, root_line_},
           main_name_.empty() ? "this file has no main tree; name one in 'main_tree_to_execute'"
                              : unknown_name("tree", main_name_, names));
    return main;
  }

  const std::filesystem::path& folder_;
  Diagnostics& diagnostics_;
  std::vector<GraphSource> trees_;
  std::vector<std::string> seen_;
  std::vector<std::string> open_;
  std::string main_name_;
  int root_line_ = 1;
  bool incomplete_ = false;  // compiling it would only add errors that follow from the first
};

}  // namespace

int XmlFile::line_at(std::ptrdiff_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(line_starts, offset) - line_starts.begin());
}

std::vector<pugi::xml_node> elements_in(pugi::xml_node parent) {
  std::vector<pugi::xml_node> elements;
  for (const pugi::xml_node child : parent.children())
    if (child.type() == pugi::node_element) elements.push_back(child);
  return elements;
}

GraphSource read_xml_graph(const std::filesystem::path& folder, const std::string& file,
                           Diagnostics& diagnostics) {
  return Reader(folder, diagnostics).read_graph(file);
}

}  // namespace yonder::formats
