#include "formats/schemas/schemas.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "formats/yaml.h"
#include "sim/brain/vocabulary.h"
#include "tests/support/files.h"

namespace yonder::formats {
namespace {

namespace fs = std::filesystem;

fs::path schema_file(const std::string& name) {
  return test::source_dir() / "tools/editor/schemas" / (name + ".json");
}

std::vector<fs::path> example_worlds() {
  std::vector<fs::path> worlds;
  for (const auto& entry : fs::directory_iterator(test::source_dir() / "worlds"))
    if (entry.is_directory()) worlds.push_back(entry.path());
  std::ranges::sort(worlds);
  return worlds;
}

TEST(Schemas, AreWhatTheReadersAskFor) {
  const auto schemas = draw_schemas(example_worlds(), brain::make_vocabulary());
  for (const auto& [name, text] : schemas) {
    EXPECT_TRUE(test::read_file(schema_file(name)) == text)
        << name << " is stale; docs/development.md has the command that draws it again";
  }
  EXPECT_EQ(std::ssize(schemas),
            std::distance(fs::directory_iterator(schema_file("").parent_path()), {}));
}

// Where a schema lists keys and leaves none to the writer, it must list all that are in use.
void find_unlisted(const Node& node, const nlohmann::json& schema,
                   std::vector<std::string>& unlisted) {
  const nlohmann::json nothing = nlohmann::json::object();
  for (const Node& child : node.children) {
    const nlohmann::json keys = schema.value("properties", nothing);
    if (node.shape == Shape::list)
      find_unlisted(child, schema.value("items", nothing), unlisted);
    else if (keys.contains(child.key))
      find_unlisted(child, keys[child.key], unlisted);
    else if (keys.empty() || schema.contains("additionalProperties"))
      find_unlisted(child, schema.value("additionalProperties", nothing), unlisted);
    else
      unlisted.push_back(child.origin.file + ": " + child.key);
  }
}

std::vector<std::string> unlisted_in(const Node& tree) {
  const std::string& file = tree.origin.file;
  std::vector<std::string> unlisted;
  find_unlisted(
      tree,
      nlohmann::json::parse(test::read_file(schema_file(file.substr(0, file.find_first_of("/."))))),
      unlisted);
  return unlisted;
}

TEST(Schemas, ListEveryKeyOfTheExampleWorlds) {
  Diagnostics diagnostics;
  for (const fs::path& world : example_worlds()) {
    for (const auto& entry : fs::recursive_directory_iterator(world)) {
      if (entry.path().extension() != ".yaml") continue;
      const Node tree =
          load_yaml(world, entry.path().lexically_relative(world), diagnostics).value();
      EXPECT_THAT(unlisted_in(tree), testing::IsEmpty());
    }
  }
  EXPECT_THAT(unlisted_in(parse_yaml("rat: {helth: 3}", "kinds.yaml", diagnostics).value()),
              testing::ElementsAre("kinds.yaml: helth"));
}

}  // namespace
}  // namespace yonder::formats
