/* Segmenters and taggers, and the tokens and tags that they give. */
#pragma once

void write_text_files(void);
void read_text_files(void);
void exercise_embedded_models(void);
