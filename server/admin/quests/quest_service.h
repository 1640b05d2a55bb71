// QuestService: quests, and what people know.
#pragma once

#include "server/rpc/named_service.h"

namespace yonder::admin {

class Desk;
class Questions;

rpc::NamedService make_quest_service(Desk& desk);
// In quest_questions.cpp.
void add_quest_questions(Questions& questions);

}  // namespace yonder::admin
