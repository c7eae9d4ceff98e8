/* ARM64 code reaches a variable in two instructions: ADRP gives its 4 kB page, and a load or store
 * adds the offset within the page. Once the variable's section is aligned to 4 kB, that offset is
 * the same wherever the linker puts the section, so it can be filled in beforehand. */
#include "compiler/jit/arm64_object.h"

#include <elf.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { ADRP_PAGE = 4096, OFFSET_FIELD_SHIFT = 10 };

/* The bytes that a load or store with this relocation moves, or 0 for any other relocation. */
static unsigned access_size(const Elf64_Rela *relocation)
{
    switch (ELF64_R_TYPE(relocation->r_info)) {
    case R_AARCH64_LDST8_ABS_LO12_NC:
        return 1;
    case R_AARCH64_LDST16_ABS_LO12_NC:
        return 2;
    case R_AARCH64_LDST32_ABS_LO12_NC:
        return 4;
    case R_AARCH64_LDST64_ABS_LO12_NC:
        return 8;
    case R_AARCH64_LDST128_ABS_LO12_NC:
        return 16;
    default:
        return 0;
    }
}

/* Applies an entry of the table if it is for a load or store of something that the object defines.
 */
static bool resolve(char *object, Elf64_Shdr *sections, const Elf64_Shdr *table,
                    const Elf64_Rela *relocation)
{
    const Elf64_Sym *symbols = (void *)(object + sections[table->sh_link].sh_offset);
    const Elf64_Sym *symbol = &symbols[ELF64_R_SYM(relocation->r_info)];
    unsigned size = access_size(relocation);
    if (size == 0 || symbol->st_shndx == SHN_UNDEF || symbol->st_shndx >= SHN_LORESERVE)
        return false;

    Elf64_Shdr *data = &sections[symbol->st_shndx];
    if (data->sh_addralign < ADRP_PAGE)
        data->sh_addralign = ADRP_PAGE;
    uint32_t offset = (symbol->st_value + (uint64_t)relocation->r_addend) % ADRP_PAGE;
    char *code = object + sections[table->sh_info].sh_offset;
    *(uint32_t *)(code + relocation->r_offset) |= offset / size << OFFSET_FIELD_SHIFT;
    return true;
}

static void resolve_table(char *object, Elf64_Shdr *sections, Elf64_Shdr *table)
{
    Elf64_Rela *relocations = (void *)(object + table->sh_offset);
    size_t kept = 0;
    for (size_t i = 0; i < table->sh_size / sizeof *relocations; i++)
        if (!resolve(object, sections, table, &relocations[i]))
            relocations[kept++] = relocations[i];
    table->sh_size = kept * sizeof *relocations;
}

void arm64_object_resolve_loads(char *object)
{
    const Elf64_Ehdr *header = (void *)object;
    if (header->e_machine != EM_AARCH64)
        return;
    Elf64_Shdr *sections = (void *)(object + header->e_shoff);
    for (int i = 0; i < header->e_shnum; i++)
        if (sections[i].sh_type == SHT_RELA)
            resolve_table(object, sections, &sections[i]);
}
