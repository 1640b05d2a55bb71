// The parts of the load of a society, in the order in which they run.
#pragma once

#include <string>
#include <vector>

#include "formats/world/loading.h"
#include "formats/world/walks.h"

namespace yonder::formats {

// What names people or temperaments, which are not known until later.
struct Promises {
  struct Heirs {
    RoleRef role;
    PersonRef person;  // if there is no role
    Value names;
  };
  struct Deputies {
    RoleRef role;
    Value roles;
  };
  struct Temperament {
    PersonRef person;
    Value name;
  };

  std::vector<Value> roles;   // where each was defined
  std::vector<Value> people;  // likewise
  std::vector<Heirs> heirs;
  std::vector<Deputies> deputies;
  std::vector<Temperament> temperaments;
};

KindRef find_persons_kind(Loading& loading, Value name);
GameSpan read_interval(const Loading& loading, Value value, GameSpan fallback);
std::vector<std::string> read_names(Value list);

void load_pools(Loading& loading, Walks& walks);
void load_roles(Loading& loading, Promises& promises);
// With their household, if it has a name. None when the key is taken.
PersonRef add_person(Loading& loading, Promises& promises, PersonDef person,
                     const std::string& household, Value written);
void load_people(Loading& loading, Promises& promises);
void load_households(Loading& loading, Promises& promises);
// Posts, beds, chests and chains.
void link_people(Loading& loading, Walks& walks, const Promises& promises);
// For a world with no errors, once its schedules are loaded. It only warns.
void check_roles_at_work(const World& world, Walks& walks, const Promises& promises);

}  // namespace yonder::formats
