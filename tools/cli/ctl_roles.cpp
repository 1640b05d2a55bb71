// The commands of `yonder ctl` about roles and pools.
#include <fmt/core.h>

#include "tools/cli/ctl.h"
#include "tools/cli/ctl_families.h"
#include "yonder/v1/admin_service.grpc.pb.h"

namespace yonder::cli::ctl {
namespace {

using AdminStub = v1::AdminService::Stub;

struct RoleFlags {
  std::string role;
  std::int64_t person = 0;
  std::int64_t post = 0;
  std::string pool;
};

Report roles(const Options& options, const RoleFlags& flags) {
  v1::ListRolesRequest request;
  request.set_role(plain("--role", flags.role));
  const v1::ListRolesResponse response = call(options, &AdminStub::ListRoles, request);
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

Report assign(const Options& options, const RoleFlags& flags) {
  v1::AssignRoleRequest request;
  request.set_person_id(flags.person);
  request.set_role(plain("the role", flags.role));
  request.set_post_id(flags.post);
  const v1::AssignRoleResponse response = call(options, &AdminStub::AssignRole, request);
  return {json_of(response),
          {response.post_id() == 0 ? fmt::format("{} is a member of {}", flags.person, flags.role)
                                   : fmt::format("{} has set out to take over post {}",
                                                 flags.person, response.post_id())}};
}

Report unassign(const Options& options, const RoleFlags& flags) {
  v1::RemoveRoleRequest request;
  request.set_person_id(flags.person);
  request.set_role(plain("the role", flags.role));
  return done_at(call(options, &AdminStub::RemoveRole, request).time_ms());
}

Report refill(const Options& options, const RoleFlags& flags) {
  v1::RefillPoolRequest request;
  request.set_pool(plain("the pool", flags.pool));
  const v1::RefillPoolResponse response = call(options, &AdminStub::RefillPool, request);
  return {json_of(response),
          {fmt::format("newcomers to {}: {}", flags.pool, response.newcomers())}};
}

}  // namespace

void add_role_commands(Commands& commands) {
  Family<RoleFlags> family(commands);
  RoleFlags& flags = family.flags();
  family.add("roles", "List the roles and their holders", roles)
      .text("--role", flags.role, "Only this role");
  const auto of_person = [&](CommandLine line) {
    return line.number("id", flags.person, 1, largest_id, "A person", Need::required)
        .text("role", flags.role, "One of the world's roles", Need::required);
  };
  of_person(
      family.add("assign", "Give a person a membership, or send them to a vacant post", assign))
      .number("--post", flags.post, 1, largest_id, "Which vacant post");
  of_person(family.add("unassign", "Take a role from a person", unassign));
  family.add("refill", "Bring in the wanderers that a pool lacks", refill)
      .text("pool", flags.pool, "One of the world's pools", Need::required);
}

}  // namespace yonder::cli::ctl
