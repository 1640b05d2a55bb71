#include "server/link/audience.h"
