// Roles, posts and why they are empty, from what is committed.
#include <map>
#include <optional>
#include <vector>

#include "persistence/society_archive.h"
#include "server/admin/society/calls.h"
#include "server/admin/society/name_pages.h"
#include "sim/inspect/society/why_empty.h"
#include "sim/society/roles.h"

namespace yonder::admin::society_calls {
namespace {

constexpr std::int64_t rota_days = 7;
constexpr std::int32_t max_stories = 20;

static_assert(static_cast<int>(inspect::WhyEmpty::Stage::successor_on_the_way) + 1 ==
              v1::VACANCY_STAGE_SUCCESSOR_ON_THE_WAY);

void write_role(const World& world, const RoleDef& role, Staffing staffing,
                v1::RoleStaffing* message) {
  message->set_role(role.name);
  message->set_title(role.title);
  message->set_essential(role.essential);
  message->set_secret(role.secrecy.secret);
  message->set_dwelling(role.dwelling);
  message->set_on_shift(role.on_shift);
  message->set_holders(staffing.holders);
  message->set_vacancies(staffing.vacancies);
  if (!role.home) return;
  message->set_sector(world.atlas.sectors[role.home].name);
  for (const Step step : role.chain.steps)
    message->add_succession(step_names()[static_cast<std::size_t>(step)]);
}

void write_post(const World& world, const PostEntry& entry, std::int64_t day,
                v1::PostSummary* message) {
  const PostRecord& post = entry.record;
  message->set_id(post.id.value);
  message->set_role(world.roles[post.role].name);
  message->set_sector(entry.sector);
  if (const auto found = world.society.posts.find(post.id);
      found != world.society.posts.end() && found->second.workplace)
    message->set_workplace(world.atlas.places[found->second.workplace].name);
  message->set_successions(post.successions);
  if (entry.holder_died != never) {
    message->set_vacant_since_ms(entry.holder_died.ms);
    write(post.holder, entry.holder_name, message->mutable_predecessor());
  } else if (post.holder) {
    write(post.holder, entry.holder_name, message->mutable_holder());
    const Appointment held{post.id, post.role, post.offer, post.turn, post.turns};
    for (std::int64_t on = 0; on < rota_days && world.roles[post.role].on_shift > 0; ++on)
      message->add_rota(society::on_shift(world, held, day - 1 + on));
  } else {
    message->set_vacant_since_ms(ms_or_zero(post.vacant_since));
    write(post.predecessor, post.predecessor_name, message->mutable_predecessor());
    if (post.successor) write(post.successor, entry.successor_name, message->mutable_successor());
    message->set_step(post.step);
  }
}

// The buried refuse an offer without giving their names.
void name_the_buried(SocietyArchive& archive, PostRecord& post) {
  std::vector<RecordId> nameless;
  for (const Setback& setback : post.setbacks)
    if (setback.person && setback.name.empty()) nameless.push_back(setback.person);
  if (nameless.empty()) return;
  std::map<RecordId, std::string> names = archive.names(nameless);
  for (Setback& setback : post.setbacks.change())
    if (setback.name.empty()) setback.name = names[setback.person];
}

std::optional<DeathEntry> death_behind(Archive& archive, const PostEntry& entry) {
  const PostRecord& post = entry.record;
  const bool left_by_dying =
      post.setbacks.size() > 0 && post.setbacks.begin()->why == Parting::died;
  if (post.holder ? entry.holder_died == never : !left_by_dying) return std::nullopt;
  DeathQuery query{.limit = 1};
  query.filter.victim = post.holder ? post.holder : post.predecessor;
  const DeathPage page = archive.deaths(query);
  return page.deaths.empty() ? std::nullopt : std::optional(page.deaths.front());
}

void write_story(const World& world, const PostRecord& post, const inspect::WhyEmpty& why,
                 v1::VacancyStory* story) {
  for (const std::string& sentence : why.sentences) story->add_sentences(sentence);
  story->set_stage(static_cast<v1::VacancyStage>(static_cast<int>(why.stage) + 1));
  for (const Setback& setback : post.setbacks) {
    v1::PostSetback& message = *story->add_setbacks();
    message.set_time_ms(setback.at.ms);
    message.set_step(setback.step);
    if (setback.person) write(setback.person, setback.name, message.mutable_person());
    message.set_why(std::string(inspect::name_of(setback.why)));
    message.set_detail(setback.detail);
  }
  story->set_next_ms(ms_or_zero(why.next));
  if (why.pool) story->set_pool(world.pools[why.pool].name);
  story->set_place_in_queue(why.place_in_queue);
}

}  // namespace

v1::ListStaffingResponse list_staffing(const Office& office,
                                       const v1::ListStaffingRequest& request) {
  const auto world = office.world.get();
  ref_if_given("role", request.role(), world->roles);
  const SectorRef sector = ref_if_given("sector", request.sector(), world->atlas.sectors);
  std::map<std::string, Staffing> staffing = office.database.society->staffing();
  v1::ListStaffingResponse response;
  const auto is_wanted = [&](const RoleDef& role) {
    return (request.role().empty() || role.name == request.role()) &&
           (!sector || role.home == sector) &&
           (!request.vacant_only() || staffing[role.name].vacancies > 0);
  };
  for (const RoleRef ref : page_by_name(world->roles, is_wanted, request, response)) {
    const RoleDef& role = world->roles[ref];
    write_role(*world, role, staffing[role.name], response.add_roles());
  }
  return response;
}

v1::ListPostsResponse list_posts(const Office& office, const v1::ListPostsRequest& request) {
  const auto world = office.world.get();
  ref_if_given("role", request.role(), world->roles);
  ref_if_given("sector", request.sector(), world->atlas.sectors);
  check_day(request.day());
  const RecordId after = read_page_id(request.page_token(), RecordType::post);
  SocietyArchive& archive = *office.database.society;
  const PostPage page = archive.posts(*world, {.role = request.role(),
                                               .sector = request.sector(),
                                               .person = read_id(request.person_id()),
                                               .vacant_only = request.vacant_only(),
                                               .after = after,
                                               .limit = read_page_size(request.page_size())});
  v1::ListPostsResponse response;
  response.set_total(page.total);
  response.set_day(request.day() > 0 ? request.day() : day_of(archive.now()) + 1);
  for (const PostEntry& entry : page.posts)
    write_post(*world, entry, response.day(), response.add_posts());
  if (page.more) response.set_next_page_token(std::to_string(page.posts.back().record.id.value));
  return response;
}

v1::ExplainVacancyResponse explain_vacancy(const Office& office,
                                           const v1::ExplainVacancyRequest& request) {
  const auto world = office.world.get();
  const RecordId id = read_id(request.post_id());
  if (static_cast<bool>(id) != request.role().empty())
    throw invalid("name either a post or a role");
  ref_if_given("role", request.role(), world->roles);
  SocietyArchive& archive = *office.database.society;
  PostPage page = archive.posts(
      *world, {.post = id, .role = request.role(), .vacant_only = !id, .limit = max_stories});
  if (id && page.posts.empty()) throw not_found("there is no post " + std::to_string(id.value));
  v1::ExplainVacancyResponse response;
  if (page.posts.empty()) return response;

  const std::int64_t today = day_of(archive.now()) + 1;
  const std::vector<PoolRecord> pools =
      archive.pools(*world, world->roles[page.posts.front().record.role].chain.pools);
  for (PostEntry& entry : page.posts) {
    name_the_buried(archive, entry.record);
    const inspect::PostFacts facts{entry.record, pools, entry.holder_name, entry.successor_name,
                                   death_behind(*office.database.archive, entry)};
    v1::VacancyStory* story = response.add_posts();
    write_post(*world, entry, today, story->mutable_post());
    write_story(*world, entry.record, inspect::why_empty(*world, facts), story);
  }
  return response;
}

}  // namespace yonder::admin::society_calls
