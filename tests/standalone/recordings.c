// Two engines record to one path at once. Windows renames an open file only if it was opened to allow that.
#include <stdio.h>

#include "../c/check.h"

static bool mentions(const char* path, const char* text) {
    char trace[4096] = {0};
    FILE* file = fopen(path, "rb");
    CHECK(file != NULL && fread(trace, 1, sizeof trace - 1, file) > 0);
    fclose(file);
    return strstr(trace, text) != NULL;
}

int main(void) {
    purview_engine* first = NULL;
    purview_engine* second = NULL;
    remove("both.jsonl");
    remove("both.1.jsonl");
    OK(purview_create(PURVIEW_ARG(purview_config, .record_to = "both.jsonl"), &first));
    OK(purview_create(PURVIEW_ARG(purview_config, .record_to = "both.jsonl"), &second));
    OK(purview_spawn(first, 111111, NULL));
    OK(purview_spawn(second, 222222, NULL));
    purview_destroy(first);
    purview_destroy(second);
    CHECK(mentions("both.1.jsonl", "111111") && !mentions("both.1.jsonl", "222222"));
    CHECK(mentions("both.jsonl", "222222") && !mentions("both.jsonl", "111111"));
    return 0;
}
