// The example world's scenes, and what is said of mistakes in its levels.
#include <gmock/gmock.h>

#include "formats/fingerprint.h"
#include "formats/navmesh.h"
#include "formats/scenes/load_scenes.h"
#include "sim/scene/play.h"
#include "tests/sim/levels/keep_copy.h"

namespace yonder::test {
namespace {

using testing::HasSubstr;

constexpr const char* bailey = "levels/bailey.yaml";

// A line for each mistake in the world, or else for each scene with that in its name that fails.
std::string troubles_of(const KeepCopy& keep, const std::string& scenes = "") {
  const formats::LoadedWorld loaded = keep.load();
  std::string lines;
  for (const formats::Diagnostic& it : loaded.errors) lines += to_string(it, "error") + '\n';
  for (const formats::Diagnostic& it : loaded.warnings) lines += to_string(it, "warning") + '\n';
  if (!loaded.world) return lines;
  for (const auto& [scene, errors] :
       formats::load_scenes(keep.folder.path(), *loaded.world, keep.vocabulary)) {
    if (scene.name.find(scenes) == std::string::npos) continue;
    if (!errors.empty())
      lines += to_string(errors.front(), "error") + '\n';
    else if (const std::optional<scene::Failure> failure = scene::play(*loaded.world, scene))
      lines += scene.name + " fails: " + failure->message + '\n';
  }
  return lines;
}

TEST(Keep, HasNoWarningsAndPassesEveryScene) {
  EXPECT_EQ(troubles_of(KeepCopy()), "");
}

TEST(Keep, ASceneFailsWhenItsFeatureIsTakenOut) {
  const std::vector<std::array<std::string, 4>> changes{
      {"floor_hides", bailey, "areas:", "eye: 5\nareas:"},
      {"sentry_drops", bailey, "  gap_in_the_railing", "  # gap_in_the_railing"},
      {"postern", "kinds.yaml", "  radius: 1\n  height: 3\n", ""},
      {"portcullis", bailey, "closed_when: alarm", "closed_when: vault_open"},
      {"vault_opens", "levels/crypt.yaml", "open_when", "closed_when"},
      {"chaplain", "levels/crypt.yaml", "open_when", "closed_when"},
      {"walker_keeps", bailey, "areas:", "costs: {road: 1.5}\nareas:"},
  };
  for (const auto& [scene, file, old, with] : changes) {
    const KeepCopy keep;
    keep.replace(file, old, with);
    EXPECT_THAT(troubles_of(keep, scene), HasSubstr(" fails: ")) << scene;
  }
}

TEST(Keep, EachMistakeIsReportedOnceWithItsLine) {
  const std::vector<std::array<std::string, 4>> mistakes{
      {bailey, "cobbles:", "cobles:", "yaml:4: error: unknown material, group or object 'cobles'"},
      {bailey, "radius: 1,", "radius: 0.3,", "yaml:3: error: list sizes from the smallest up"},
      {bailey, "[-14.8, 5, 4]", "[-14.8, 9, 4]", "yaml:9: error: an end of this link"},
      {bailey, "[-14.8, 5, 4]", "[900, 5, 4]", "yaml:9: error: a link is from 0.2 to 100 m"},
      {bailey, "when: alarm", "when: alarum", "yaml:11: error: unknown flag 'alarum'"},
      {bailey, "closed_when: alarm, ", "", "yaml:11: error: a barrier has either"},
      {bailey, "[-16, 5, 4]", "[-16, 15, 4]", "yaml:15: error: the place 'tower_top' holds no"},
      {bailey, "[0, 0, -7]", "[11.7, 0, -7]", "yaml:22: error: [11.7, 0, -7] is not on floor"},
      {bailey, "sizes:", "geometry: ../a.obj\nsizes:", "yaml:1: error: 'geometry' must be"},
      {bailey, "sizes:", "geometry: a.obj\nsizes:", "a.obj:1: error: cannot read the file"},
      {bailey, "sizes:", "voxle: 1\nsizes:", "did you mean 'voxel'"},
      {"kinds.yaml", "radius: 1", "radius: 2", "add {radius: 2, height: 3} to its 'sizes'"},
      {"levels/crypt.obj", "v -5 -1 -24", "v -5 -1 -24,5", "crypt.obj:5: error: a vertex is"},
      {"levels/crypt.obj", "v -5 -1 -24", "v -15000 -1 -24", "more than 32768 voxels"},
      {"world.yaml", "shrine", "{map: bailey, x: 11, y: 0, z: 11}", "is not on dry floor; the"},
  };
  for (const auto& [file, old, with, message] : mistakes) {
    const KeepCopy keep;
    keep.replace(file, old, with);
    const std::string troubles = troubles_of(keep, "no scene");
    EXPECT_THAT(troubles, HasSubstr(message));
    EXPECT_EQ(std::ranges::count(troubles, '\n'), 1) << troubles;
  }
}

TEST(Keep, ItsGeometryIsPartOfItsFingerprint) {
  const KeepCopy keep;
  const std::string before = formats::fingerprint_of(keep.folder.path());
  keep.replace("levels/crypt.obj", "v -5 -1 -24", "v -6 -1 -24");
  EXPECT_NE(formats::fingerprint_of(keep.folder.path()), before);
}

TEST(Keep, ItsNavmeshIsExportedWithRoadsLinksAndBarriers) {
  const std::shared_ptr<const World> world = KeepCopy().load().world;
  const std::string json =
      formats::write_navmesh_json(world->atlas.maps[world->atlas.maps.find("bailey")]);
  EXPECT_THAT(json, HasSubstr(R"("areas":["road"])"));
  EXPECT_THAT(json, HasSubstr(R"("one_way":true)"));
  EXPECT_THAT(json, HasSubstr(R"("barriers":[{"name":"portcullis","min":[-2.0,)"));
}

}  // namespace
}  // namespace yonder::test
