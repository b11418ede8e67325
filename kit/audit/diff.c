// Pairs the records of two locks.
#include "kit/audit/diff.h"

// Each pass pairs what the stricter ones before it have left.
typedef enum { SAME_TEXT, SAME_FILE, SAME_FORMULA, PASS_COUNT } pairing_pass;

static bool is_match(const fb_lock_record *old, const fb_lock_record *new, pairing_pass pass) {
  if (pass <= SAME_FILE && !g_str_equal(old->file, new->file)) return false;
  if (pass == SAME_TEXT && !g_str_equal(old->text, new->text)) return false;
  return fb_lock_formulas_match(old->formula, new->formula);
}

static const fb_lock_record *get_record(const fb_lock *lock, guint index) {
  return &g_array_index(lock->records, fb_lock_record, index);
}

// A claim keeps its identity when its line moves or its file is renamed. Across files, one formula may belong to two
// studies, so it is paired only if the old file is gone.
static void pair_records(const fb_lock *old, const fb_lock *new, const fb_lock_record **partners, bool *is_paired) {
  g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
  FB_EACH_IN(record, fb_lock_record, new->records) g_hash_table_add(files, record->file);

  for (pairing_pass pass = SAME_TEXT; pass < PASS_COUNT; pass++)
    for (guint i = 0; i < new->records->len; i++)
      for (guint k = 0; !partners[i] && k < old->records->len; k++) {
        const fb_lock_record *candidate = get_record(old, k);
        if (is_paired[k] || !is_match(candidate, get_record(new, i), pass)) continue;
        if (pass == SAME_FORMULA && g_hash_table_contains(files, candidate->file)) continue;

        partners[i] = candidate;
        is_paired[k] = true;
      }
}

static int compare_kinds(const void *a, const void *b) {
  return (int)((const fb_claim_change *)a)->kind - (int)((const fb_claim_change *)b)->kind;
}

GArray *fb_diff_locks(const fb_lock *old, const fb_lock *new) {
  g_autofree const fb_lock_record **partners = g_new0(const fb_lock_record *, new->records->len + 1);
  g_autofree bool *is_paired = g_new0(bool, old->records->len + 1);
  pair_records(old, new, partners, is_paired);

  GArray *changes = g_array_new(FALSE, FALSE, sizeof(fb_claim_change));
  for (guint i = 0; i < new->records->len; i++) {
    fb_claim_change change = {
        .kind = FB_DIFF_ADDED, .old = partners[i], .new = get_record(new, i), .record = get_record(new, i)};
    if (change.old) {
      const bool has_new_verdict =
          change.old->holds != change.new->holds || change.old->retracted != change.new->retracted;
      if (!has_new_verdict && !fb_locked_values_differ(&change.old->measured, &change.new->measured)) continue;
      change.kind = has_new_verdict ? FB_DIFF_VERDICT : FB_DIFF_VALUE;
    }
    g_array_append_val(changes, change);
  }

  for (guint k = 0; k < old->records->len; k++) {
    const fb_claim_change removal = {.kind = FB_DIFF_REMOVED, .old = get_record(old, k), .record = get_record(old, k)};
    if (!is_paired[k]) g_array_append_val(changes, removal);
  }
  g_array_sort(changes, compare_kinds); // stable
  return changes;
}
