/* Models of each emission family, and what inference and training make of them. */
#pragma once

void write_general_files(void);
void read_general_files(void);
void exercise_general_models(void);
