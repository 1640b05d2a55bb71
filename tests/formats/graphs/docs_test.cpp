#include <gmock/gmock.h>

#include "sim/brain/vocabulary.h"
#include "tests/sim/graph/stage/stage.h"
#include "tests/support/files.h"

namespace yonder::test {
namespace {

// An example is a block of code whose first line is a comment with the file's name.
void collect_examples(const std::string& page, GraphFiles& files) {
  for (const std::string opening : {"```yaml\n# graphs/", "```xml\n<!-- graphs/"}) {
    for (auto at = page.find(opening); at != std::string::npos; at = page.find(opening, at + 1)) {
      const std::size_t name = at + opening.size();
      const std::size_t text = page.find('\n', name);
      files[page.substr(name, page.find_first_of(" \n", name) - name)] =
          page.substr(text, page.find("```", text) - text);
    }
  }
}

TEST(GraphDocs, EveryExampleLoadsWithTheServersVocabulary) {
  GraphFiles files;
  for (const auto& page : std::filesystem::directory_iterator(source_dir() / "docs"))
    if (page.path().filename().string().starts_with("graph"))
      collect_examples(read_file(page.path()), files);
  graph::Vocabulary vocabulary = brain::make_vocabulary();
  vocabulary.sets.add({"skill", {"maul"}});
  const LoadedGraphs loaded = load(files, vocabulary);
  EXPECT_EQ(loaded.errors + loaded.warnings, "");
  EXPECT_GE(loaded.graphs.size(), 10);
}

}  // namespace
}  // namespace yonder::test
