/* The measuring of factors, for query.c. */
#pragma once

#include "ai/spatial/query.h"

/* INFINITY drops the point. */
float factor_measure(const Query *query, const Factor *factor, Vec2 point);
