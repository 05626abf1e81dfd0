import { wordSet } from './words';

export const READ = wordSet(`
  get read list search find fetch retrieve return query show view describe display lookup look inspect check count
  download export extract browse scrape crawl explore discover analyze analyse summarize compare explain preview validate
  verify provide obtain access scan monitor watch whoami aggregate identify gather capture screenshot snapshot tail grep
  cat stat diff`);
export const COMPUTE = wordSet(
  'calculate compute convert generate format parse encode decode translate estimate simulate echo wait think plot',
);
export const DESTROY = wordSet(`
  delete remove drop destroy purge erase wipe truncate kill terminate reset clear clean cleanup prune flush uninstall
  discard trash teardown revoke rm del forget`);
/** They deliver something, whatever their object. */
export const DELIVER = wordSet('send post publish upload reply forward share broadcast tweet notify push invite');
export const WRITE = wordSet(
  `create add write update edit modify append insert submit put patch upsert replace save attach comment compose respond`,
);
export const RUN = wordSet('run execute exec eval evaluate');
const CHANGE = wordSet(`
  set move rename copy merge apply assign unassign archive unarchive restore enable disable toggle start stop restart pause
  resume cancel close install upgrade deploy configure manage mark approve unapprove reject transfer import register
  switch commit checkout clone fork init initialize rebase revert rollback scale launch click type fill press drag swipe tap
  select resize connect disconnect subscribe unsubscribe link unlink lock unlock protect unprotect activate deactivate
  schedule trigger store sync change navigate emulate vote star join leave pay refund book promote cordon drain
  interact handle release allocate`);

export const CHANGES = wordSet(DESTROY, DELIVER, WRITE, RUN, CHANGE);
export const VERBS = wordSet(READ, COMPUTE, CHANGES);
/** In a name these are as often the thing that is worked on, as in `post_list` and `run_status`. */
export const ALSO_NOUNS = wordSet(`
  post comment run commit link reply tweet patch schedule trigger store type query view snapshot change merge deploy access
  scan monitor export import archive share transfer book star lock format diff check upload invite trash push release`);
