import type { PostSummary, RoleStaffing } from "@proto/society_posts";
import { Check as Tick } from "lucide-preact";

import { ActButton } from "../acts/act_dialog";
import { worldActs } from "../acts/catalogue";
import { api } from "../api/clients";
import { usePoll } from "../api/poll";
import { href, param, setParams } from "../app/route";
import { Button } from "../ui/controls";
import { Badge, Panel } from "../ui/layout";
import { Empty, Loaded } from "../ui/states";
import { Pager, Table, usePaging, type Column } from "../ui/table";
import { capitalised, duration, spaced } from "../ui/text";
import { Why } from "../ui/why";
import { weekdayOf } from "../world/calendar";
import { PlaceLink, RoleLink, When, Who } from "../world/links";
import { world } from "../world/world";

function Traits({ role }: { role: RoleStaffing }) {
  return (
    <span class="row">
      {role.essential && <Badge tone="info">essential</Badge>}
      {role.secret && <Badge tone="warn">secret</Badge>}
      {role.dwelling && <Badge>dwelling</Badge>}
      {role.sector === "" && <Badge>membership</Badge>}
      {role.onShift > 0 && <Badge tone="good">{role.onShift} a shift</Badge>}
    </span>
  );
}

function Staffing({ chosen }: { chosen: string }) {
  const paging = usePaging();
  const { pageToken } = paging;
  const list = usePoll(
    (options) => api.society.listStaffing({ pageSize: 200, pageToken }, options),
    [pageToken],
    2000,
  );
  return (
    <Panel title="Roles" class="scrolling">
      <Loaded from={list}>
        {({ roles, nextPageToken }) => (
          <>
            <Table
              rows={roles}
              keyOf={({ role }) => role}
              marked={({ role }) => role === chosen}
              empty="This world has no roles."
              columns={[
                { title: "Role", cell: ({ role }) => <RoleLink role={role} /> },
                { title: "Home", cell: ({ sector }) => sector },
                { title: "Terms", cell: (role) => <Traits role={role} /> },
                { title: "Holders", align: "right", cell: ({ holders }) => holders },
                {
                  title: "Vacant",
                  align: "right",
                  cell: ({ vacancies }) => vacancies > 0 && <Badge tone="bad">{vacancies}</Badge>,
                },
              ]}
            />
            <Pager paging={paging} next={nextPageToken} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function Vacancy({ post }: { post: PostSummary }) {
  const { id: postId, role, vacantSinceMs, predecessor, successor } = post;
  const why = usePoll((options) => api.society.explainVacancy({ postId }, options), [postId], 2000);
  return (
    <li class="stack vacancy">
      <div class="row">
        <span class="grow">
          <RoleLink role={role} />, since <When ms={vacantSinceMs} />
          {predecessor && (
            <>
              , after <Who of={predecessor} />
            </>
          )}
          {successor && (
            <>
              . <Who of={successor} /> is on the way.
            </>
          )}
        </span>
        <ActButton act={worldActs.assignRole} given={{ role, post_id: postId }}>
          Fill
        </ActButton>
      </div>
      <Why question="Why empty?" answers={why.data?.posts[0]?.sentences ?? []} />
    </li>
  );
}

function Vacancies({ role }: { role: string }) {
  const paging = usePaging(role);
  const { pageToken } = paging;
  const list = usePoll(
    (options) => api.society.listPosts({ role, vacantOnly: true, pageSize: 5, pageToken }, options),
    [role, pageToken],
    1000,
  );
  return (
    <Panel title="Vacancies">
      <Loaded from={list}>
        {({ posts, nextPageToken, total }) => (
          <>
            {posts.length === 0 && <Empty>Every post is held.</Empty>}
            <ul class="stack">
              {posts.map((post) => (
                <Vacancy key={post.id} post={post} />
              ))}
            </ul>
            <Pager paging={paging} next={nextPageToken} total={total} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function rotaColumns(posts: PostSummary[], firstDay: number): Column<PostSummary>[] {
  const days = Math.max(0, ...posts.map(({ rota }) => rota.length));
  return Array.from({ length: days }, (_, at) => ({
    title: `${weekdayOf(world(), firstDay + at).slice(0, 3)} ${firstDay + at}`,
    cell: ({ rota }) => rota[at] && <Tick class="on-shift" size={15} aria-label="on shift" />,
  }));
}

function Posts({ role }: { role: string }) {
  const paging = usePaging(role);
  const { pageToken } = paging;
  const list = usePoll(
    (options) => api.society.listPosts({ role, pageSize: 12, pageToken }, options),
    [role, pageToken],
    1000,
  );
  return (
    <Panel
      title={`${capitalised(spaced(role))}: posts and shifts`}
      tools={
        <>
          <a href={href("society/timeline", { role })}>Their day</a>
          <ActButton act={worldActs.assignRole} given={{ role }}>
            Assign
          </ActButton>
          <Button small onClick={() => setParams({ role: undefined })}>
            All roles
          </Button>
        </>
      }
    >
      <Loaded from={list}>
        {({ posts, day, nextPageToken, total }) => (
          <>
            <Table
              rows={posts}
              keyOf={({ id }) => id}
              empty="It has no posts: people hold it as members."
              columns={[
                {
                  title: "Holder",
                  cell: ({ holder }) =>
                    holder ? <Who of={holder} /> : <Badge tone="bad">vacant</Badge>,
                },
                { title: "Workplace", cell: ({ workplace }) => <PlaceLink place={workplace} /> },
                ...rotaColumns(posts, Number(day)),
                {
                  title: "",
                  align: "right",
                  cell: ({ holder }) =>
                    holder && (
                      <ActButton act={worldActs.removeRole} given={{ role, person_id: holder.id }}>
                        Dismiss
                      </ActButton>
                    ),
                },
              ]}
            />
            <Pager paging={paging} next={nextPageToken} total={total} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function Successions({ role }: { role: string }) {
  const paging = usePaging(role);
  const { pageToken } = paging;
  const list = usePoll(
    (options) => api.admin.listSuccessions({ role, pageSize: 12, pageToken }, options),
    [role, pageToken],
    1000,
  );
  return (
    <Panel title="Successions">
      <Loaded from={list}>
        {({ successions, nextPageToken, total }) => (
          <>
            <Table
              rows={successions}
              keyOf={({ id }) => id}
              empty="No post has changed hands."
              columns={[
                { title: "When", cell: ({ timeMs }) => <When ms={timeMs} /> },
                { title: "Role", cell: (row) => <RoleLink role={row.role} /> },
                { title: "From", cell: ({ predecessor }) => <Who of={predecessor} /> },
                { title: "To", cell: ({ successor }) => <Who of={successor} /> },
                { title: "By", cell: ({ step }) => step },
                {
                  title: "Vacant for",
                  align: "right",
                  cell: (row) => duration(row.timeMs - row.vacantSinceMs),
                },
              ]}
            />
            <Pager paging={paging} next={nextPageToken} total={total} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}

export function Roles() {
  const role = param("role");
  return (
    <div class="master-detail">
      <Staffing chosen={role} />
      <div class="stack scrolling">
        {role !== "" && <Posts role={role} />}
        <Vacancies role={role} />
        <Successions role={role} />
      </div>
    </div>
  );
}
