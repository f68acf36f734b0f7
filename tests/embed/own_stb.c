/* An outside program that uses librushlight-io beside its own copy of stb. */
#ifndef __clang_analyzer__ /* stb's code is not ours to analyse */
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include <rushlight/io.h>
#include <stdio.h>
#include <string.h>

int main(void)
{
    static const char text[] = "{\"lights\": [{\"id\": \"lamp\"}]}";
    rush_scene_file file;
    if (rush_parse_scene(text, sizeof text - 1, "scene.json", NULL, &file).code != RUSH_OK)
        return 1;
    rush_close_scene_file(&file);

    /* Our settings must not reach the library's copy. */
    stbi_flip_vertically_on_write(1);
    uint8_t pixels[2][4] = {{10, 20, 30, 255}, {40, 50, 60, 255}};
    const rush_buffer picture = {pixels, 1, 2, sizeof *pixels, RUSH_FORMAT_RGBA8};
    void *png;
    size_t size;
    if (rush_encode_png(&picture, &png, &size).code != RUSH_OK) return 1;

    int width, height;
    stbi_uc *decoded = stbi_load_from_memory(png, (int)size, &width, &height, NULL, 4);
    const bool same = decoded && height == 2 && memcmp(decoded, pixels, sizeof pixels) == 0;
    puts(same ? "The PNG came back the same" : "The PNG came back changed");
    stbi_image_free(decoded);
    rush_free(png);
    return same ? 0 : 1;
}
