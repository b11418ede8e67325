#include "kit/backend/objects.h"

#include <elf.h>
#include <string.h>

typedef struct fb_section {
  struct object *object;
  const Elf64_Shdr *header;
  bool writable;
  const char *name;
  const char *variable; // its symbol, if it holds one that can be written
  const Elf64_Rela *relocations;
  size_t relocation_count;
} section;

typedef struct object {
  const fb_asset *file;
  section *sections;
  size_t section_count;
  const Elf64_Sym *symbols;
  size_t symbol_count;
  const char *symbol_names;
} object;

struct fb_objects {
  GPtrArray *objects;
  GPtrArray *opaque_files; // objects whose code is not machine code in sections, as with -flto
  GHashTable *globals;     // each name to its fb_place
};

static const void *contents_of(const object *owner, const Elf64_Shdr *header) {
  return owner->file->bytes + header->sh_offset;
}

static void free_object(void *memory) {
  object *self = memory;
  g_free(self->sections);
  g_free(self);
}

static void read_sections(object *self) {
  const Elf64_Ehdr *head = (const void *)self->file->bytes;
  const Elf64_Shdr *headers = (const void *)(self->file->bytes + head->e_shoff);
  const char *names = contents_of(self, &headers[head->e_shstrndx]);
  self->section_count = head->e_shnum;
  self->sections = g_new0(section, self->section_count);

  for (size_t i = 0; i < self->section_count; i++) {
    const Elf64_Shdr *header = &headers[i];
    self->sections[i].object = self;
    self->sections[i].header = header;
    self->sections[i].name = names + header->sh_name;

    // A constant that holds pointers is marked writable too, for the loader's sake.
    const bool is_constant = g_str_has_prefix(self->sections[i].name, ".data.rel.ro");
    self->sections[i].writable = (header->sh_flags & SHF_WRITE) && !is_constant;

    if (header->sh_type == SHT_RELA) {
      self->sections[header->sh_info].relocations = contents_of(self, header);
      self->sections[header->sh_info].relocation_count = header->sh_size / sizeof(Elf64_Rela);
    } else if (header->sh_type == SHT_SYMTAB) {
      self->symbols = contents_of(self, header);
      self->symbol_count = header->sh_size / sizeof(Elf64_Sym);
      self->symbol_names = contents_of(self, &headers[header->sh_link]);
    }
  }
}

// Sanitizers add writable tables of their own, under no name or one that is reserved for the compiler.
static bool is_variable(const section *home, const Elf64_Sym *symbol, const char *name) {
  const int type = ELF64_ST_TYPE(symbol->st_info);
  const bool is_instrumentation = g_str_has_prefix(name, "__odr_asan") || g_str_has_prefix(name, "__unnamed_");
  return home->writable && !is_instrumentation && (type == STT_OBJECT || type == STT_TLS);
}

static void read_symbols(object *self, GHashTable *globals) {
  for (size_t i = 0; i < self->symbol_count; i++) {
    const Elf64_Sym *symbol = &self->symbols[i];
    if (symbol->st_shndx == SHN_UNDEF || symbol->st_shndx >= self->section_count) continue;

    const char *name = self->symbol_names + symbol->st_name;
    const fb_place place = {.section = &self->sections[symbol->st_shndx], .offset = symbol->st_value};
    if (is_variable(place.section, symbol, name)) place.section->variable = name;

    const int binding = ELF64_ST_BIND(symbol->st_info);
    if (binding == STB_GLOBAL || (binding != STB_LOCAL && !g_hash_table_contains(globals, name)))
      g_hash_table_insert(globals, g_strdup(name), g_memdup2(&place, sizeof place));
  }
}

static bool is_object_file(const fb_asset *file) {
  return g_str_has_suffix(file->name, ".o") || (file->size >= SELFMAG && memcmp(file->bytes, ELFMAG, SELFMAG) == 0);
}

// What any other kind defines counts as outside code, about which nothing is assumed.
static bool is_readable(const fb_asset *file) {
  const Elf64_Ehdr *head = (const void *)file->bytes;
  if (file->size < sizeof *head || memcmp(head->e_ident, ELFMAG, SELFMAG) != 0) return false;
  if (head->e_ident[EI_CLASS] != ELFCLASS64 || head->e_type != ET_REL || !head->e_shnum) return false;

  const Elf64_Shdr *names = (const Elf64_Shdr *)(const void *)(file->bytes + head->e_shoff) + head->e_shstrndx;
  return !memmem(file->bytes + names->sh_offset, names->sh_size, ".gnu.lto_", strlen(".gnu.lto_"));
}

fb_objects *fb_objects_new(const fb_asset *files) {
  fb_objects *objects = g_new(fb_objects, 1);
  objects->objects = g_ptr_array_new_with_free_func(free_object);
  objects->opaque_files = g_ptr_array_new();
  objects->globals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

  FB_EACH(file, files) {
    if (!is_object_file(file)) continue;
    if (!is_readable(file)) {
      g_ptr_array_add(objects->opaque_files, GSIZE_TO_POINTER(file));
      continue;
    }

    object *self = g_new0(object, 1);
    self->file = file;
    read_sections(self);
    read_symbols(self, objects->globals);
    g_ptr_array_add(objects->objects, self);
  }
  return objects;
}

void fb_objects_free(fb_objects *objects) {
  g_hash_table_unref(objects->globals);
  g_ptr_array_unref(objects->opaque_files);
  g_ptr_array_unref(objects->objects);
  g_free(objects);
}

fb_place fb_find_symbol(const fb_objects *objects, const char *name) {
  const fb_place *place = g_hash_table_lookup(objects->globals, name);
  return place ? *place : (fb_place){0};
}

// Where a relocation leads: a place and a distance from it, or else a name outside the project.
typedef struct {
  fb_place place;
  int64_t addend;
  const char *name;
} target;

static target target_of(const fb_objects *objects, const section *from, const Elf64_Rela *relocation) {
  const object *owner = from->object;
  const Elf64_Sym *symbol = &owner->symbols[ELF64_R_SYM(relocation->r_info)];
  target found = {.addend = relocation->r_addend, .name = owner->symbol_names + symbol->st_name};

  if (ELF64_ST_BIND(symbol->st_info) != STB_LOCAL) found.place = fb_find_symbol(objects, found.name);
  else if (symbol->st_shndx != SHN_UNDEF && symbol->st_shndx < owner->section_count)
    found.place = (fb_place){.section = &owner->sections[symbol->st_shndx], .offset = symbol->st_value};

  // In a pool of strings or numbers, the linker takes a section's own symbol plus the addend to name the item.
  const bool pooled = found.place.section && found.place.section->header->sh_flags & SHF_MERGE;
  if (pooled && ELF64_ST_TYPE(symbol->st_info) == STT_SECTION) {
    found.place.offset += (size_t)found.addend;
    found.addend = 0;
  }
  return found;
}

fb_place fb_follow(const fb_objects *objects, fb_place place, size_t offset) {
  for (size_t i = 0; place.section && i < place.section->relocation_count; i++) {
    const Elf64_Rela *relocation = &place.section->relocations[i];
    if (relocation->r_offset != place.offset + offset) continue;

    const target found = target_of(objects, place.section, relocation);
    return (fb_place){.section = found.place.section, .offset = found.place.offset + (size_t)found.addend};
  }
  return (fb_place){0};
}

fb_reach *fb_reach_new(const fb_objects *objects) {
  fb_reach *reach = g_new(fb_reach, 1);
  *reach = (fb_reach){.objects = objects,
                      .sections = g_hash_table_new(NULL, NULL),
                      .files = g_hash_table_new(NULL, NULL),
                      .outside = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                      .variables = g_ptr_array_new_with_free_func(g_free)};
  return reach;
}

static void copy_pair(void *key, void *value, void *table) { g_hash_table_insert(table, key, value); }

static void copy_name(void *name, void *unused, void *set) {
  (void)unused;
  g_hash_table_add(set, g_strdup(name));
}

fb_reach *fb_reach_copy(const fb_reach *reach) {
  fb_reach *copy = fb_reach_new(reach->objects);
  copy->digest = reach->digest;
  g_hash_table_foreach(reach->sections, copy_pair, copy->sections);
  g_hash_table_foreach(reach->files, copy_pair, copy->files);
  g_hash_table_foreach(reach->outside, copy_name, copy->outside);
  for (guint i = 0; i < reach->variables->len; i++)
    g_ptr_array_add(copy->variables, g_strdup(reach->variables->pdata[i]));
  return copy;
}

void fb_reach_free(fb_reach *reach) {
  if (!reach) return;
  g_hash_table_unref(reach->sections);
  g_hash_table_unref(reach->files);
  g_hash_table_unref(reach->outside);
  g_ptr_array_unref(reach->variables);
  g_free(reach);
}

static void note_file(fb_reach *reach, const section *home) {
  g_hash_table_add(reach->files, GSIZE_TO_POINTER(home->object->file));
}

// A whole file shares each pool, so only the one item counts. Returns false if its extent is not certain.
static bool reach_pooled_item(fb_reach *reach, fb_place place) {
  const Elf64_Shdr *header = place.section->header;
  if (!(header->sh_flags & SHF_MERGE) || place.offset + header->sh_entsize > header->sh_size) return false;

  const char *item = (const char *)contents_of(place.section->object, header) + place.offset;
  if (!(header->sh_flags & SHF_STRINGS)) fb_digest_add(&reach->digest, item, header->sh_entsize);
  else if (header->sh_entsize == 1) fb_digest_add_text(&reach->digest, item);
  else return false;

  note_file(reach, place.section);
  return true;
}

void fb_reach_place(fb_reach *reach, fb_place place) {
  if (!place.section || reach_pooled_item(reach, place)) return;

  size_t order = GPOINTER_TO_SIZE(g_hash_table_lookup(reach->sections, place.section));
  const bool first_visit = !order;
  if (first_visit) {
    order = g_hash_table_size(reach->sections) + 1;
    g_hash_table_insert(reach->sections, place.section, GSIZE_TO_POINTER(order));
  }

  const size_t where[] = {order, place.offset};
  FB_DIGEST_ADD(&reach->digest, where);
  if (!first_visit) return;

  if (place.section->variable) g_ptr_array_add(reach->variables, g_strdup(place.section->variable));
  fb_reach_bytes(reach, (fb_place){.section = place.section}, place.section->header->sh_size);
}

static void reach_relocation(fb_reach *reach, fb_place from, const Elf64_Rela *relocation) {
  const target found = target_of(reach->objects, from.section, relocation);
  const uint64_t how[] = {relocation->r_offset - from.offset, ELF64_R_TYPE(relocation->r_info), (uint64_t)found.addend};
  FB_DIGEST_ADD(&reach->digest, how);

  if (found.place.section) {
    fb_reach_place(reach, found.place);
  } else if (*found.name) {
    fb_digest_add_text(&reach->digest, found.name);
    g_hash_table_add(reach->outside, g_strdup(found.name));
  }
}

void fb_reach_bytes(fb_reach *reach, fb_place place, size_t size) {
  if (!place.section) return;
  const section *home = place.section;
  note_file(reach, home);

  FB_DIGEST_ADD(&reach->digest, size);
  if (home->header->sh_type != SHT_NOBITS)
    fb_digest_add(&reach->digest, (const char *)contents_of(home->object, home->header) + place.offset, size);

  for (size_t i = 0; i < home->relocation_count; i++) {
    const Elf64_Rela *relocation = &home->relocations[i];
    if (relocation->r_offset >= place.offset && relocation->r_offset < place.offset + size)
      reach_relocation(reach, place, relocation);
  }
}

void fb_reach_pointer(fb_reach *reach, fb_place place, size_t offset) {
  fb_reach_bytes(reach, (fb_place){.section = place.section, .offset = place.offset + offset}, sizeof(void *));
}

// Priorities up to 100 are reserved for the compiler's own constructors, such as a sanitizer's.
static bool is_constructor_list(const section *candidate) {
  const Elf64_Word type = candidate->header->sh_type;
  const char *priority = strrchr(candidate->name, '.');
  const bool is_reserved = priority && g_ascii_isdigit(priority[1]) && g_ascii_strtoull(priority + 1, NULL, 10) <= 100;
  return (type == SHT_INIT_ARRAY || type == SHT_PREINIT_ARRAY || g_str_has_prefix(candidate->name, ".ctors")) &&
         !is_reserved;
}

// Only the unwinder's tables lead to a catch clause's types, so those of a file that has been reached all count.
static bool is_exception_table(const fb_reach *reach, const section *candidate) {
  return g_str_has_prefix(candidate->name, ".gcc_except_table") &&
         g_hash_table_contains(reach->files, candidate->object->file);
}

static void reach_callbacks(fb_reach *reach, const object *owner, fb_symbol_predicate *is_called_from_outside,
                            const void *context) {
  for (const Elf64_Sym *symbol = owner->symbols; symbol < owner->symbols + owner->symbol_count; symbol++) {
    const char *name = owner->symbol_names + symbol->st_name;
    if (ELF64_ST_BIND(symbol->st_info) == STB_LOCAL || symbol->st_shndx == SHN_UNDEF) continue;
    if (is_called_from_outside(context, name)) fb_reach_place(reach, fb_find_symbol(reach->objects, name));
  }
}

void fb_reach_hidden_roots(fb_reach *reach, fb_symbol_predicate *is_called_from_outside, const void *context) {
  const fb_objects *objects = reach->objects;
  for (guint i = 0; i < objects->objects->len; i++) {
    const object *owner = objects->objects->pdata[i];
    reach_callbacks(reach, owner, is_called_from_outside, context);
    for (section *candidate = owner->sections; candidate < owner->sections + owner->section_count; candidate++)
      if (is_constructor_list(candidate) || is_exception_table(reach, candidate))
        fb_reach_place(reach, (fb_place){.section = candidate});
  }

  // An opaque object may call anything.
  for (guint i = 0; i < objects->opaque_files->len; i++) {
    const fb_asset *file = objects->opaque_files->pdata[i];
    fb_digest_add(&reach->digest, file->bytes, file->size);
  }
  for (guint i = 0; objects->opaque_files->len && i < objects->objects->len; i++) {
    const fb_asset *file = ((const object *)objects->objects->pdata[i])->file;
    fb_digest_add(&reach->digest, file->bytes, file->size);
  }
}

const char *fb_find_shared_variable(const fb_reach *first, const fb_reach *second) {
  const char *name = NULL;
  g_autoptr(GList) sections = g_hash_table_get_keys(first->sections);
  for (const GList *link = sections; link; link = link->next) {
    const section *candidate = link->data;
    if (!candidate->variable || !g_hash_table_contains(second->sections, candidate)) continue;
    if (!name || strcmp(candidate->variable, name) < 0) name = candidate->variable;
  }
  return name;
}
