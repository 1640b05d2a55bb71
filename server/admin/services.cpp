#include "server/admin/services.h"

#include "server/admin/admin_service.h"
#include "server/admin/cluster_service.h"
#include "server/admin/content/content_service.h"
#include "server/admin/debug/debug_service.h"
#include "server/admin/inspect/inspect_service.h"
#include "server/admin/quests/quest_service.h"
#include "server/admin/society/editor_service.h"
#include "server/admin/society/society_service.h"
#include "server/shard/visit.h"

namespace yonder::admin {

std::vector<rpc::NamedService> make_services(Desk& desk, Reloader& reloader) {
  return {
      make_admin_service(desk),   make_player_service(desk),
      make_cluster_service(desk), make_content_service(desk, reloader),
      make_debug_service(desk),   make_society_service(desk),
      make_editor_service(desk),  make_inspect_service(desk),
      make_quest_service(desk),
  };
}

Questions make_questions(const Studio& studio) {
  Questions questions;
  add_society_questions(questions);
  add_quest_questions(questions);
  add_pin_questions(questions);
  add_inspect_questions(questions);
  add_content_questions(questions);
  add_debug_questions(questions, studio);
  return questions;
}

std::vector<std::unique_ptr<Lookout>> make_lookouts() {
  std::vector<std::unique_ptr<Lookout>> lookouts;
  lookouts.push_back(make_ruling_keeper());
  lookouts.push_back(make_breakpoints());
  add_inspect_lookouts(lookouts);
  return lookouts;
}

}  // namespace yonder::admin
