/* Short ways to describe a table's columns, for the files that define a schema. Each names a member
 * of the row struct that the macro ROW stands for at that point. */
#pragma once

#include "wire/schema.h"

#define SCALED(member, scale) WIRE_COLUMN(ROW, member, WIRE_NUMBER, scale)
#define WHOLE(member) SCALED(member, 1)
#define FLAG(member) WIRE_COLUMN(ROW, member, WIRE_FLAG, 1)
#define NAME(member) WIRE_COLUMN(ROW, member, WIRE_NAME, 1)
#define TICK(member) WIRE_COLUMN(ROW, member, WIRE_TICK, 1)
#define INDEX(member) WIRE_COLUMN(ROW, member, WIRE_INDEX, 1)
