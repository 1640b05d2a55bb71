#include "sim/society/candidates.h"

#include <tuple>

#include "sim/core/hash.h"

namespace yonder::society {
namespace {

std::vector<RecordId> heirs_to(const World& world, const PostRecord& post) {
  std::vector<RecordId> heirs;
  const auto add = [&](const std::vector<PersonRef>& named) {
    for (const PersonRef heir : named)
      if (!world.people[heir].absent) heirs.push_back(founder_id(world.people[heir]));
  };
  if (const auto found = world.society.posts.find(post.id); found != world.society.posts.end())
    add(world.people[found->second.founder].heirs);
  add(world.roles[post.role].chain.heirs);
  return heirs;
}

std::vector<RecordId> kin_of_predecessor(const World& world, const PostRecord& post) {
  std::vector<RecordId> kin;
  if (const HouseholdRef household = world.households.find(post.household)) {
    for (const PersonRef member : world.households[household].members)
      if (!world.people[member].absent) kin.push_back(address_of(world, world.people[member]));
  }
  return kin;
}

// Each vacancy starts somewhere else in the list, so that a long one is not only asked at its head.
std::vector<RecordId> deputies_for(const World& world, const PostRecord& post) {
  const std::vector<Deputy>& all = world.roles[post.role].chain.deputies;
  const std::uint64_t start = hash_of(post.id.value, post.successions);
  std::vector<RecordId> deputies;
  for (std::size_t step = 0; step < all.size() && deputies.size() < max_asked_in_a_step; ++step) {
    const Deputy& deputy = all[(start % all.size() + step) % all.size()];
    if (!world.people[deputy.founder].absent) deputies.push_back(deputy.address);
  }
  return deputies;
}

}  // namespace

RecordId address_of(const World& world, const PersonDef& founder) {
  for (const RoleRef role : founder.roles)
    if (world.roles[role].dwelling) return post_id(world.roles[role], founder);
  return founder_id(founder);
}

RecordId candidate_for(const World& world, const PostRecord& post, Step step) {
  std::vector<RecordId> all;
  if (step == Step::heirs) all = heirs_to(world, post);
  if (step == Step::kin) all = kin_of_predecessor(world, post);
  if (step == Step::role) all = deputies_for(world, post);
  std::erase(all, post.id);
  std::erase(all, post.predecessor);
  return post.asked < std::ssize(all) && post.asked < max_asked_in_a_step ? all[post.asked]
                                                                          : RecordId{};
}

RecordId take_lodger(const World& world, RecordBook& records, const PostRecord& dwelling) {
  if (!world.roles[dwelling.role].dwelling) return {};
  const auto order = [&](const PostRecord& post) {
    return std::tuple(post.predecessor != dwelling.predecessor, post.vacant_since, post.id);
  };
  const PostRecord* first = nullptr;
  for (const PostRecord& post : records.all<PostRecord>())
    if (post.lodger && (!first || order(post) < order(*first))) first = &post;
  if (!first) return {};
  records.change<PostRecord>(first->id).lodger = false;
  return first->holder ? first->holder : first->successor;
}

}  // namespace yonder::society
