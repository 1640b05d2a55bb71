// The commands of `yonder ctl` about roles.
#include <fmt/core.h>

#include "tools/cli/ctl.h"
#include "tools/cli/ctl_families.h"
#include "yonder/v1/admin_service.grpc.pb.h"

namespace yonder::cli::ctl {
namespace {

using Stub = v1::AdminService::Stub;

struct RoleFlags {
  std::string role;
};

Report roles(const Options& options, const RoleFlags& flags) {
  v1::ListRolesRequest request;
  request.set_role(plain("--role", flags.role));
  const v1::ListRolesResponse response = call(options, &Stub::ListRoles, request);
  Json list = Json::array();
  Table table{{"ROLE", "HOLDER", "NAME"}};
  for (const v1::Role& role : response.roles()) {
    Json ids = Json::array();
    Json names = Json::array();
    for (const v1::Holder& holder : role.holders()) {
      ids.push_back(id_json(holder.id()));
      names.push_back(holder.name());
      table.push_back({role.name(), std::to_string(holder.id()), holder.name()});
    }
    Json vacant = Json::array();
    for (const v1::Vacancy& vacancy : role.vacancies()) {
      const std::string& successor = vacancy.successor().name();
      vacant.push_back({{"post", id_json(vacancy.post_id())},
                        {"since_ms", vacancy.since_ms()},
                        {"predecessor_name", vacancy.predecessor_name()},
                        {"successor", id_json(vacancy.successor().id())}});
      table.push_back({role.name(), "-",
                       fmt::format("(vacant since {}{})", calendar_text(vacancy.since_ms()),
                                   successor.empty() ? "" : "; " + successor + " is on the way")});
    }
    if (ids.empty() && vacant.empty()) table.push_back({role.name(), "-", "(nobody)"});
    list.push_back({{"role", role.name()},
                    {"holders", ids},
                    {"holder_names", names},
                    {"vacancies", role.vacancies_size()},
                    {"vacant", vacant}});
  }
  return {{{"roles", list}}, {table}};
}

}  // namespace

void add_role_commands(Commands& commands) {
  Family<RoleFlags> family(commands);
  RoleFlags& flags = family.flags();
  family.add("roles", "List the roles and their holders", roles)
      .text("--role", flags.role, "Only this role");
}

}  // namespace yonder::cli::ctl
