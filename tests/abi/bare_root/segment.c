/* segment TEXT: prints its words. */
#include <hmm/hmm.h>
#include <stdio.h>
#include <string.h>

int main(int count, char** arguments) {
  const char* text = arguments[count - 1];
  hmm_segmenter* segmenter;
  hmm_token tokens[256];
  hmm_text_result result = {.size = sizeof result};
  hmm_error error;
  if (hmm_segmenter_create(NULL, NULL, &segmenter, &error) != HMM_OK ||
      hmm_segment(segmenter, text, strlen(text), NULL, tokens, 256, NULL, HMM_NO_TERMS, &result,
                  NULL, &error) != HMM_OK) {
    puts(error.message);
    return 1;
  }
  for (size_t i = 0; i < result.tokens; ++i) {
    printf("%.*s%c", (int)(tokens[i].end - tokens[i].start), text + tokens[i].start,
           i + 1 < result.tokens ? ' ' : '\n');
  }
  hmm_segmenter_free(segmenter);
  return 0;
}
