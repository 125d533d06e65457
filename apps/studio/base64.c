#include "base64.h"

#include <openssl/evp.h>
#include <stdbool.h>

json_t *base64_encode(const void *data, size_t size) {
    unsigned char *text = malloc((size + 2) / 3 * 4 + 1);
    json_t *value =
        text ? json_stringn_nocheck((char *)text, EVP_EncodeBlock(text, data, (int)size)) : NULL;
    free(text);
    return value;
}

void *base64_decode(const json_t *text, size_t *size) {
    int length = (int)json_string_length(text), most = 0, rest = 0;
    unsigned char *data = length ? malloc(length) : NULL;
    EVP_ENCODE_CTX *decoder = data ? EVP_ENCODE_CTX_new() : NULL;
    bool ok = decoder &&
              EVP_DecodeUpdate(decoder, data, &most, (const unsigned char *)json_string_value(text),
                               length) >= 0 &&
              EVP_DecodeFinal(decoder, data + most, &rest) == 1;
    EVP_ENCODE_CTX_free(decoder);
    *size = (size_t)most + rest;
    if (ok)
        return data;
    free(data);
    return NULL;
}
