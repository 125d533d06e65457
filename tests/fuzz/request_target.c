#include "targets.h"

#include "request.h"

bool fuzz_request(const buffer *input, fontogen_error *error) {
    bool any = false;
    for (call_kind kind = GENERATE; kind <= INSPECT; kind *= 2) {
        request asked;
        any |= request_read(&asked, kind, buffer_text(input), input->size, error);
        request_release(&asked);
    }
    return any;
}
