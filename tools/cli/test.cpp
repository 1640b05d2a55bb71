#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <algorithm>
#include <chrono>

#include "formats/scenes/load_scenes.h"
#include "sim/brain/vocabulary.h"
#include "sim/scene/play.h"
#include "tools/cli/commands.h"
#include "tools/cli/open_world.h"

namespace yonder::cli {
namespace {

struct TestFlags {
  std::string world;
  std::string only;
  std::string junit;
  bool json = false;
};

struct Result {
  std::string name;
  std::string file;
  double seconds = 0;
  bool passed = true;
  int line = 0;
  std::string message;
  std::string story;
  std::string tally;  // of a scene in which some runs may fail
};

std::string story_of(const scene::Failure& failure) {
  return fmt::format("With seed {}:\n{}\n\n{}", failure.seed, fmt::join(failure.timeline, "\n"),
                     fmt::join(failure.actors, "\n"));
}

Result play(const World& world, const formats::LoadedScene& loaded) {
  Result result{.name = loaded.scene.name, .file = loaded.scene.file};
  const auto start = std::chrono::steady_clock::now();
  std::size_t passed = 0;
  if (!loaded.errors.empty()) {
    result.passed = false;
    result.line = loaded.errors.front().line;
    result.message = "the scene cannot be read";
    for (const formats::Diagnostic& error : loaded.errors)
      result.story += to_string(error, "error") + "\n";
  } else if (const std::optional<scene::Failure> failure =
                 scene::play(world, loaded.scene, &passed)) {
    result.passed = false;
    result.line = failure->line;
    result.message = failure->message;
    result.story = story_of(*failure);
  } else if (loaded.scene.must_pass < 1) {
    result.tally = fmt::format(" ({} of {} runs)", passed, loaded.scene.seeds.size());
  }
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

void write_junit(const std::string& path, const World& world, const std::vector<Result>& results) {
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  suite.append_attribute("name") = world.name.c_str();
  suite.append_attribute("tests") = results.size();
  suite.append_attribute("failures") = std::ranges::count(results, false, &Result::passed);
  for (const Result& result : results) {
    pugi::xml_node test = suite.append_child("testcase");
    test.append_attribute("classname") = world.name.c_str();
    test.append_attribute("name") = result.name.c_str();
    test.append_attribute("file") = result.file.c_str();
    test.append_attribute("time") = fmt::format("{:.3f}", result.seconds).c_str();
    if (result.passed) continue;
    pugi::xml_node failure = test.append_child("failure");
    failure.append_attribute("message") =
        fmt::format("{}:{}: {}", result.file, result.line, result.message).c_str();
    failure.text() = result.story.c_str();
  }
  if (!document.save_file(path.c_str(), "  ")) throw std::runtime_error("cannot write " + path);
}

void print_json(const std::vector<Result>& results, std::int64_t failed) {
  nlohmann::ordered_json report{{"passed", std::ssize(results) - failed},
                                {"failed", failed},
                                {"failures", nlohmann::json::array()}};
  for (const Result& result : results) {
    if (result.passed) continue;
    report["failures"].push_back({{"scene", result.name},
                                  {"file", result.file},
                                  {"line", result.line},
                                  {"message", result.message}});
  }
  fmt::print("{}\n", report.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

int run(const TestFlags& flags) {
  const std::shared_ptr<const World> world = open_world(flags.world);
  std::FILE* out = flags.json ? stderr : stdout;
  std::vector<Result> results;
  for (const auto& loaded : formats::load_scenes(flags.world, *world, brain::make_vocabulary())) {
    if (loaded.scene.name.find(flags.only) == std::string::npos) continue;
    const Result& result = results.emplace_back(play(*world, loaded));
    fmt::print(out, "{}  {}{}\n", result.passed ? "pass" : "FAIL", result.name, result.tally);
    if (!result.passed)
      fmt::print(out, "{}:{}: {}\n{}\n", result.file, result.line, result.message, result.story);
  }
  if (results.empty() && !flags.only.empty())
    throw UsageError("no scene has '" + flags.only + "' in its name");
  if (results.empty()) fmt::print(stderr, "this world has no scenes/*.yaml\n");

  const std::int64_t failed = std::ranges::count(results, false, &Result::passed);
  if (flags.json)
    print_json(results, failed);
  else
    fmt::print("{} passed, {} failed\n", std::ssize(results) - failed, failed);
  if (!flags.junit.empty()) write_junit(flags.junit, *world, results);
  return failed == 0 ? exit_ok : exit_failed;
}

}  // namespace

void add_test(CommandLine program) {
  const auto flags = std::make_shared<TestFlags>();
  program.subcommand("test", "Play a world's scenes, with no server")
      .text("WORLD", flags->world, "The world's folder", Need::required)
      .text("--only", flags->only, "Only the scenes with this in their name")
      .text("--junit", flags->junit, "Also write the results to this file, as JUnit XML")
      .flag("--json", flags->json, "Print one JSON object")
      .runs([flags] { return run(*flags); });
}

}  // namespace yonder::cli
