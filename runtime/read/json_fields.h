#ifndef WYL_RUNTIME_READ_JSON_FIELDS_H
#define WYL_RUNTIME_READ_JSON_FIELDS_H

#include "runtime/notation/notation.h"
#include "runtime/read/fields.h"

/* Parses one JSON object, and adds its values to the fields. */
bool json_fields_read(Slice object, Fields *fields, ErrorText *cause);

#endif
