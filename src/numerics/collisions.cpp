#include "numerics/collisions.hpp"

#include <algorithm>

#include "numerics/distance.hpp"

namespace eddy {
namespace {

struct Ball {
  Vec2 centre;
  float radius;
  int number;
};

bool isDisc(const Shape& shape) { return shape.kind == ShapeKind::disc; }

// Corners that meet have no normal to agree on, so a long edge also has a ball `inset` from each end.
template <class Visit>
void forEachBall(const Shape& shape, float inset, const Visit& visit) {
  int number = 0;
  const auto add = [&](Vec2 local, float radius) { visit(Ball{shape.centre + shape.turned(local), radius, number++}); };
  const auto addEdge = [&](Vec2 from, Vec2 to) {
    add(from, shape.radius);
    if (shape.radius > 0 || length(to - from) < 3 * inset) return;
    const Vec2 step = (inset / length(to - from)) * (to - from);
    for (const Vec2 place : {from + step, to - step}) add(place, 0);
  };
  for (const auto& [from, to] : shape.edges) addEdge(from, to);
  for (const auto& [from, to] : shape.ribs) {
    for (const Vec2 end : {from, to}) add(end, shape.ribRadius);
  }
  if (!shape.edges.empty()) return;
  const auto [x, y] = 0.5F * shape.size;
  const std::array corners{Vec2{x, y}, Vec2{-x, y}, Vec2{-x, -y}, Vec2{x, -y}};
  const int count = isDisc(shape) ? 1 : (shape.kind == ShapeKind::capsule ? 2 : 4);
  for (int k = 0; k < count; ++k) addEdge(corners[k], corners[(k + 1) % 4]);
}

// From four samples around a point, which is given from the shape's centre so that its digits are not lost.
Touch touchOf(Shape shape, Vec2 offset, float dx) {
  shape.centre = {};
  const float step = 0.01F * dx;
  const Float4 d = signedDistance(shape, splat(offset) + Vec4x2{Float4{step, -step, 0, 0}, Float4{0, 0, step, -step}});
  const Vec2 slope{d[0] - d[1], d[2] - d[3]};
  return {length(slope) > 0 ? (1 / length(slope)) * slope : Vec2{0, 1}, sumOfLanes(d) / 4, 0};
}

class Finder {
 public:
  Finder(std::span<const Collider> colliders, const Domain& domain, std::vector<Contact>& contacts)
      : colliders_(colliders), domain_(domain), contacts_(contacts) {}

  // A disc's one ball says all, and says it smoothly.
  void tryPair(int first, int second) {
    const Collider& a = colliders_[first];
    const Collider& b = colliders_[second];
    if ((!a.isFree && !b.isFree) || length(nearestImage(domain_, a.pivot - b.pivot)) > a.reach + b.reach + margin())
      return;
    if (isDisc(a.shape) || !isDisc(b.shape))
      forEachBall(a.shape, domain_.dx, [&](Ball ball) { tryBall(first, ball, second); });
    if (!isDisc(a.shape)) forEachBall(b.shape, domain_.dx, [&](Ball ball) { tryBall(second, ball, first); });
  }

  void tryGround(int body, const Ground& ground) {
    const int last = static_cast<int>(colliders_.size()) - 1;
    const float dx = domain_.dx;
    forEachBall(colliders_[body].shape, dx, [&](const Ball& ball) {
      const auto keep = [&](const Touch& touch) {
        add(body, ball, last, {touch.normal, dx * touch.distance, touch.feature});
      };
      ground.forEachTouch((1 / dx) * ball.centre, ball.radius / dx + kContactReach, std::cref(keep));
    });
    if (isDisc(colliders_[body].shape)) return;
    for (int number = 0; const Vec2 corner : ground.corners()) tryBall(last, {dx * corner, 0, number++}, body);
  }

 private:
  [[nodiscard]] float margin() const { return kContactReach * domain_.dx; }

  void add(int first, const Ball& ball, int second, const Touch& touch) {
    const float gap = touch.distance - ball.radius - kContactSkin * domain_.dx;
    if (gap > margin()) return;
    const Vec2 point = ball.centre - ball.radius * touch.normal;
    const auto armOn = [&](int body) { return nearestImage(domain_, point - colliders_[body].pivot); };
    contacts_.push_back(
        {{first, second, ball.number, touch.feature}, touch.normal, {armOn(first), armOn(second)}, gap});
  }

  void tryBall(int first, const Ball& ball, int second) {
    const Collider& other = colliders_[second];
    const Vec2 fromPivot = nearestImage(domain_, ball.centre - other.pivot);
    if (length(fromPivot) > other.reach + ball.radius + margin()) return;
    const Vec2 offset = fromPivot + (other.pivot - other.shape.centre);
    const Touch nearest = touchOf(other.shape, offset, domain_.dx);
    add(first, ball, second, nearest);
    if (other.shape.edges.empty() || nearest.distance > ball.radius + margin()) return;
    // In a hollow it has a second wall, which is the nearest from a little to one side, and is no nearer from here.
    for (const int side : {-1, 1}) {
      const Vec2 aside = static_cast<float>(side) * margin() * quarterTurn(nearest.normal);
      Touch wall = touchOf(other.shape, offset + aside, domain_.dx);
      wall.distance -= dot(wall.normal, aside);
      wall.feature = side;
      if (dot(wall.normal, aside) < -0.1F * margin() && wall.distance >= nearest.distance - 0.01F * domain_.dx)
        add(first, ball, second, wall);
    }
  }

  std::span<const Collider> colliders_;
  const Domain& domain_;
  std::vector<Contact>& contacts_;
};

}  // namespace

void findContacts(std::span<const Collider> colliders, const Ground& ground, const Domain& domain,
                  std::vector<Contact>& contacts) {
  contacts.clear();
  Finder finder(colliders, domain, contacts);
  const int solids = static_cast<int>(colliders.size()) - 1;
  for (int first = 0; first < solids; ++first) {
    if (colliders[first].isFree) finder.tryGround(first, ground);
    for (int second = first + 1; second < solids; ++second) finder.tryPair(first, second);
  }
}

float reachOf(const Shape& shape, Vec2 pivot) {
  float reach = 0;
  forEachBall(shape, INFINITY,
              [&](const Ball& ball) { reach = std::max(reach, length(ball.centre - pivot) + ball.radius); });
  return reach;
}

}  // namespace eddy
