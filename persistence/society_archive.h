// What operators ask about posts, pools and the population. Like the Archive it reads only what is
// committed. Calls block, and throw as Store's do.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sim/state/posts.h"

namespace yonder {

struct World;

struct Staffing {
  std::int32_t holders = 0;
  std::int32_t vacancies = 0;
};

// Each of the first five may be left out.
struct PostQuery {
  RecordId post;
  std::string role;
  std::string sector;
  RecordId person;  // its holder or successor
  bool vacant_only = false;
  RecordId after;  // the last of the page before; none for the first page
  std::int32_t limit = 50;
};

struct PostEntry {
  PostRecord record;
  std::string sector;
  std::string holder_name;
  GameTime holder_died = never;  // set only until the news reaches the post
  std::string successor_name;
  std::string successor_sector;
};

struct PostPage {
  std::int64_t total = 0;
  std::vector<PostEntry> posts;  // in order of role and id
  bool more = false;
};

using NamedCounts = std::vector<std::pair<std::string, std::int64_t>>;

struct PopulationStep {
  std::int64_t living = 0;  // at its end
  NamedCounts deaths;       // by cause, the commonest first
  std::int64_t newcomers = 0;
  std::int64_t successions = 0;
};

struct Population {
  std::vector<PopulationStep> steps;
  std::map<std::string, std::int64_t> by_sector;
  std::map<std::string, std::int64_t> by_kind;
};

class SocietyArchive {
 public:
  virtual ~SocietyArchive() = default;

  // By the calendar that the cluster shares.
  virtual GameTime now() = 0;
  // By role, for those that have a holder or a post.
  virtual std::map<std::string, Staffing> staffing() = 0;
  // These two leave out what names a role or a pool that the world lacks.
  virtual PostPage posts(const World& world, const PostQuery& query) = 0;
  virtual std::vector<PoolRecord> pools(const World& world, std::span<const PoolRef> wanted) = 0;
  // Of people, living or dead.
  virtual std::map<RecordId, std::string> names(std::span<const RecordId> people) = 0;
  virtual Population population(GameTime from, GameSpan step, std::int64_t steps) = 0;
};

std::shared_ptr<SocietyArchive> open_society_archive(const std::string& settings);

}  // namespace yonder
